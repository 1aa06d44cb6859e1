package dev.preflab.storage.readers;

import dev.preflab.rl.Rows;
import dev.preflab.storage.arrays.ExactRows;
import java.util.List;

/** Tables of equal length, seen as one. */
record SideBySide(List<Rows> parts, int count, int width) implements ExactRows {
  static Rows of(List<Rows> parts, int count) {
    return switch (parts.size()) {
      case 0 -> Rows.empty(count);
      case 1 -> parts.getFirst();
      default -> new SideBySide(parts, count, parts.stream().mapToInt(Rows::width).sum());
    };
  }

  @Override
  public void copyRow(int row, float[] target, int at) {
    for (Rows part : parts) {
      part.copyRow(row, target, at);
      at += part.width();
    }
  }

  @Override
  public double exact(int row, int column) {
    int part = 0;
    while (column >= parts.get(part).width()) {
      column -= parts.get(part++).width();
    }
    return ExactRows.valueOf(parts.get(part), row, column);
  }
}
