package dev.preflab.storage.datasets;

import dev.preflab.rl.Rows;
import dev.preflab.storage.arrays.ExactRows;
import dev.preflab.storage.readers.Column;
import java.util.List;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes rows of the form that a model takes from a file's rows, on demand and with no copy. */
final class Projection {
  /**
   * One output: a column's value less an origin or, if there is a table, what that has for the
   * difference. A value outside the table gives 0.
   */
  record Output(Column column, double origin, float @Nullable [] table) {
    static Output copy(Column column) {
      return new Output(column, 0, null);
    }

    /** Returns the output that is 1 where the column holds this value. */
    static Output indicator(Column column, double value) {
      return new Output(column, value, new float[] {1});
    }

    /** Returns the output that has a value for each of so many whole numbers from a first on. */
    static Output lookUp(Column column, int first, int count, IntToDoubleFunction valueOf) {
      float[] table = new float[count];
      for (int i = 0; i < count; i++) {
        table[i] = (float) valueOf.applyAsDouble(first + i);
      }
      return new Output(column, first, table);
    }

    float of(double value) {
      double shifted = value - origin;
      return table == null
          ? (float) shifted
          : shifted == (int) shifted && shifted >= 0 && shifted < table.length
              ? table[(int) shifted]
              : 0;
    }

    boolean isCopy() {
      return origin == 0 && table == null;
    }
  }

  private final Output[] outputs;
  private final int[] positions;

  /** The outputs that are no plain copies. */
  private final int[] changed;

  private final boolean inPlace;

  Projection(List<Output> outputs) {
    this.outputs = outputs.toArray(Output[]::new);
    positions = outputs.stream().mapToInt(output -> output.column.position()).toArray();
    changed = IntStream.range(0, positions.length).filter(i -> !outputs.get(i).isCopy()).toArray();
    inPlace =
        changed.length == 0
            && IntStream.range(0, positions.length).allMatch(i -> positions[i] == i);
  }

  /** Where nothing would change, it adds no view. */
  Rows view(Rows source) {
    return inPlace && source.width() == positions.length ? source : new View(this, source);
  }

  private record View(Projection projection, Rows source) implements ExactRows {
    @Override
    public int count() {
      return source.count();
    }

    @Override
    public int width() {
      return projection.positions.length;
    }

    @Override
    public void copyRow(int row, float[] target, int at) {
      if (source instanceof Rows.Floats(float[] values, int offset, int count, int width)) {
        gather(values, offset + Objects.checkIndex(row, count) * width, target, at);
      } else {
        gather(source.row(row), 0, target, at);
      }
      for (int i : projection.changed) {
        target[at + i] =
            projection.outputs[i].of(ExactRows.valueOf(source, row, projection.positions[i]));
      }
    }

    private void gather(float[] row, int from, float[] target, int at) {
      int[] positions = projection.positions;
      for (int i = 0; i < positions.length; i++) {
        target[at + i] = row[from + positions[i]];
      }
    }

    @Override
    public double exact(int row, int column) {
      Output output = projection.outputs[column];
      double value = ExactRows.valueOf(source, row, projection.positions[column]);
      return output.table == null ? value : output.of(value);
    }
  }
}
