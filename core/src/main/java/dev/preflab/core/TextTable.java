package dev.preflab.core;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Lines up the cells of a table in plain text. */
public final class TextTable {
  private TextTable() {}

  /** Returns the table indented for a terminal, with any control characters blanked. */
  public static String of(List<List<String>> rows) {
    List<List<String>> clean =
        rows.stream()
            .map(row -> row.stream().map(cell -> cell.replaceAll("\\p{Cc}", " ")).toList())
            .toList();
    return String.join("\n", lines(clean, "  ", "  ", ""));
  }

  /** Returns a line for each row, with its cells padded to their column's width. */
  public static List<String> lines(
      List<List<String>> rows, String before, String between, String after) {
    int[] widths = new int[rows.getFirst().size()];
    Arrays.setAll(
        widths, column -> rows.stream().mapToInt(row -> row.get(column).length()).max().orElse(0));
    return rows.stream()
        .map(
            row ->
                IntStream.range(0, widths.length)
                    .mapToObj(
                        column ->
                            row.get(column) + " ".repeat(widths[column] - row.get(column).length()))
                    .collect(Collectors.joining(between, before, after))
                    .stripTrailing())
        .toList();
  }
}
