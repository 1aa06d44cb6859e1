package dev.preflab.storage.csv;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import java.util.Arrays;
import java.util.Iterator;

/** Some rows' cells, without the spaces around them, in arrays that are used again and again. */
final class CsvBatch {
  /** Small enough to stay in the processor's cache. */
  private static final int FULL = 1 << 17;

  private static final int MOST_CELLS = 1 << 16;

  char[] characters = new char[1024];

  /** Cell i runs from cellBounds[i] up to cellBounds[i + 1]. */
  int[] cellBounds = new int[256];

  /** Row i has the cells from rowBounds[i] up to rowBounds[i + 1]. */
  int[] rowBounds = new int[64];

  long[] lines = new long[64];
  int rows;
  private int cells;

  /** Receives the parser's cells, and puts them in whichever batch is being filled. */
  static final class Filler extends AbstractBaseCsvCallbackHandler<Filler> {
    private CsvBatch batch = new CsvBatch();

    /** Empties the batch, and reads rows into it until it is full or there are no more. */
    CsvBatch fill(CsvBatch target, Iterator<Filler> parser) {
      batch = target;
      batch.rows = 0;
      batch.cells = 0;
      while (batch.cellBounds[batch.cells] + batch.cells < FULL && parser.hasNext()) {
        parser.next().batch.endRow(line());
      }
      return batch;
    }

    long line() {
      return getStartingLineNumber();
    }

    @Override
    protected void handleField(int index, char[] buffer, int from, int length, boolean quoted) {
      // A file with no line ends would otherwise be one row as large as itself.
      if (index < MOST_CELLS) {
        batch.addCell(buffer, from, from + length);
      }
    }

    @Override
    protected Filler buildRecord() {
      return this;
    }
  }

  private void addCell(char[] buffer, int from, int to) {
    while (from < to && buffer[from] <= ' ') {
      from++;
    }
    while (from < to && buffer[to - 1] <= ' ') {
      to--;
    }
    int at = cellBounds[cells];
    if (at + to - from > characters.length) {
      characters = Arrays.copyOf(characters, 2 * (at + to - from));
    }
    if (cells + 1 == cellBounds.length) {
      cellBounds = Arrays.copyOf(cellBounds, 2 * cells);
    }
    System.arraycopy(buffer, from, characters, at, to - from);
    cellBounds[++cells] = at + to - from;
  }

  private void endRow(long line) {
    if (rows + 1 == rowBounds.length) {
      rowBounds = Arrays.copyOf(rowBounds, 2 * rows);
      lines = Arrays.copyOf(lines, 2 * rows);
    }
    lines[rows] = line;
    rowBounds[++rows] = cells;
  }
}
