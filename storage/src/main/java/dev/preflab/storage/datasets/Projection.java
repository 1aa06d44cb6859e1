package dev.preflab.storage.datasets;

import dev.preflab.rl.Rows;
import dev.preflab.storage.readers.Column;
import java.util.List;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes rows of the form that a model takes from a file's rows, on demand and with no copy.
 *
 * @param sources for each output, its position in the file's row
 * @param tables for each output, null to copy the value, or else what each category becomes
 */
record Projection(int[] sources, float[] @Nullable [] tables) {
  /** One output: a column's value, or what the table says for its category. */
  record Output(Column column, float @Nullable [] table) {
    static Output copy(Column column) {
      return new Output(column, null);
    }

    static Output lookUp(Column column, ToDoubleFunction<String> valueOf) {
      float[] table = new float[column.categories().size()];
      for (int i = 0; i < table.length; i++) {
        table[i] = (float) valueOf.applyAsDouble(column.categories().get(i));
      }
      return new Output(column, table);
    }
  }

  static Projection of(List<Output> outputs) {
    return new Projection(
        outputs.stream().mapToInt(output -> output.column().position()).toArray(),
        outputs.stream().map(Output::table).toArray(float[][]::new));
  }

  /** Returns what projects rows of this width; where nothing would change, it adds no view. */
  UnaryOperator<Rows> over(int width) {
    boolean identity =
        sources.length == width
            && IntStream.range(0, width).allMatch(i -> sources[i] == i && tables[i] == null);
    return identity ? rows -> rows : rows -> new View(this, rows);
  }

  private void apply(float[] row, int from, float[] target, int at) {
    for (int i = 0; i < sources.length; i++) {
      float value = row[from + sources[i]];
      float[] table = tables[i];
      target[at + i] =
          table == null ? value : value >= 0 && value < table.length ? table[(int) value] : 0;
    }
  }

  private record View(Projection projection, Rows source) implements Rows {
    @Override
    public int count() {
      return source.count();
    }

    @Override
    public int width() {
      return projection.sources.length;
    }

    @Override
    public void copyRow(int row, float[] target, int at) {
      if (source instanceof Rows.Floats(float[] values, int offset, int count, int width)) {
        projection.apply(values, offset + Objects.checkIndex(row, count) * width, target, at);
      } else {
        projection.apply(source.row(row), 0, target, at);
      }
    }
  }
}
