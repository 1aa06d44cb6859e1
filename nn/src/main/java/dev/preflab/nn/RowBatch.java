package dev.preflab.nn;

/** Gathers rows of a larger table into a batch that holds each of them once. */
public final class RowBatch {
  private final Matrix batch;
  private RowSource source;

  /** A sparse set: a row is in the batch when these two arrays point at each other. */
  private int[] slotOfRow = new int[0];

  private int[] rowOfSlot = new int[0];

  public RowBatch(int columns) {
    batch = new Matrix(0, columns);
    source = batch;
  }

  /** Empties the batch, which then draws on these rows. */
  public void start(RowSource newSource) {
    source = newSource;
    batch.resize(0);
    if (slotOfRow.length < source.rows()) {
      slotOfRow = new int[2 * source.rows()];
      rowOfSlot = new int[2 * source.rows()];
    }
  }

  /** Returns where a row of the source lies in the batch, adding it if need be. */
  public int add(int row) {
    int slot = slotOfRow[row];
    if (slot < batch.rows() && rowOfSlot[slot] == row) {
      return slot;
    }
    slot = batch.rows();
    slotOfRow[row] = slot;
    rowOfSlot[slot] = row;
    source.copyRow(row, batch.resize(slot + 1).data(), batch.offset(slot));
    return slot;
  }

  /** Returns where a row that has been added lies in the batch. */
  public int slot(int row) {
    return slotOfRow[row];
  }

  public Matrix matrix() {
    return batch;
  }
}
