package dev.preflab.storage.readers;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.rl.Rows;
import dev.preflab.storage.arrays.ArrayFile;
import dev.preflab.storage.arrays.FloatTable;
import dev.preflab.storage.arrays.NumericArray;
import dev.preflab.storage.csv.CsvText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The arrays that together make the observations, or the actions, with a column for each value. */
final class Features {
  private final List<Column> columns = new ArrayList<>();
  private final List<FloatTable> tables = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();

  /**
   * Reads an array, or all the arrays under a group, except for images.
   *
   * @param unnamed what to call the columns of a lone array
   */
  static Features read(ArrayFile file, String path, String unnamed) {
    var features = new Features();
    for (String name : file.arraysUnder(path)) {
      String inner = name.substring(Math.min(name.length(), path.length() + 1)).replace('/', '.');
      String prefix = unnamed.equals(Recording.ACTION) ? unnamed + "." : "";
      String group = inner.isEmpty() ? unnamed : prefix + inner;
      NumericArray array = file.array(name);
      if (isImage(array)) {
        features.notes.add(
            CsvText.quote(inner.isEmpty() ? name.substring(name.lastIndexOf('/') + 1) : inner)
                + " holds images, which are not inputs");
      } else {
        features.add(group, array, 1);
      }
    }
    return features;
  }

  /** Small matrices, such as poses and grids, are flattened; pictures are far larger. */
  private static boolean isImage(NumericArray array) {
    return array.shape().length >= 3 && array.width() >= 1024;
  }

  /** Adds an array whose first {@code rowAxes} axes run over the steps. */
  void add(String group, NumericArray array, int rowAxes) {
    FloatTable table = array.read(rowAxes);
    require(
        tables.isEmpty() || table.rows() == rows(),
        array.place() + ": its length differs from that of the arrays beside it");
    boolean scalar = array.shape().length == rowAxes;
    boolean maybeChoices = table.width() == 1 && (scalar || array.type().isWhole());
    for (int i = 0; i < table.width(); i++) {
      boolean bare = scalar && !group.equals(Recording.UNNAMED_OBSERVATION);
      Column column = Column.numbers(bare ? group : group + "_" + i, group, columns.size());
      columns.add(maybeChoices ? column.holding(Column.Content.MAYBE_CHOICES, List.of()) : column);
    }
    tables.add(table);
  }

  boolean isEmpty() {
    return tables.isEmpty();
  }

  int rows() {
    return tables.getFirst().rows();
  }

  List<Column> columns() {
    return columns;
  }

  List<String> notes() {
    return notes;
  }

  /** Throws if images were all that there was. */
  Features requireSome(Path file) {
    require(
        !isEmpty(),
        file
            + ": it has no observations that are vectors"
            + (notes.isEmpty() ? "" : ": " + notes.getFirst()));
    return this;
  }

  /** Returns a view of consecutive steps. */
  Rows slice(int first, int count) {
    return SideBySide.of(tables.stream().map(table -> table.slice(first, count)).toList(), count);
  }
}
