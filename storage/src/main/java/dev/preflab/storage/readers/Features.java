package dev.preflab.storage.readers;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.rl.ImageLayout;
import dev.preflab.rl.Rows;
import dev.preflab.storage.arrays.ArrayFile;
import dev.preflab.storage.arrays.FloatTable;
import dev.preflab.storage.arrays.NumericArray;
import dev.preflab.storage.csv.CsvText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The arrays that together make the observations, or the actions, with a column for each value. */
final class Features implements Observations {
  /** One array's share of a row. */
  private record Block(String group, int width, boolean scalar, boolean whole) {}

  private final List<Block> blocks = new ArrayList<>();
  private final List<FloatTable> tables = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();

  static Features read(ArrayFile file, String path, String unnamed) {
    return read(file, path, unnamed, _ -> false);
  }

  /**
   * Reads an array, or all the arrays under a group, except for images and text.
   *
   * @param unnamed what to call the columns of a lone array
   * @param knownImage says from its path that an array holds encoded images
   */
  static Features read(ArrayFile file, String path, String unnamed, Predicate<String> knownImage) {
    var features = new Features();
    for (String name : Folders.byNumber(file.arraysUnder(path), name -> name)) {
      String group = groupOf(name, path, unnamed);
      String shown = CsvText.quote(name.equals(path) ? name : group);
      if (knownImage.test(name) || holdsImages(file, name)) {
        features.notes.add(shown + " holds images, which are not inputs");
      } else if (!name.equals(path) && !file.holdsNumbers(name)) {
        features.notes.add(shown + " does not hold numbers, and is not an input");
      } else if (!name.equals(path)
          && Readers.isNeverAnInput(group)
          && !CsvText.key(group).startsWith(Recording.ACTION)) {
        features.notes.add(shown + " is not an observation");
      } else {
        features.add(group, file.array(name), 1);
      }
    }
    return features;
  }

  /** Returns the feature name of an array at or under a path. */
  static String groupOf(String name, String path, String unnamed) {
    String prefix = unnamed.equals(Recording.ACTION) ? unnamed + "." : "";
    return name.equals(path)
        ? unnamed
        : prefix + name.substring(path.length() + 1).replace('/', '.');
  }

  static boolean holdsImages(ArrayFile file, String name) {
    return file.holdsNumbers(name) && isImage(file.array(name).shape(), 1);
  }

  static boolean isImage(long[] shape, int rowAxes) {
    return ImageLayout.isImage(LongStream.of(shape).skip(rowAxes).toArray());
  }

  /** Adds an array whose first {@code rowAxes} axes run over the steps. */
  void add(String group, NumericArray array, int rowAxes) {
    FloatTable table = array.read(rowAxes);
    require(
        tables.isEmpty() || table.rows() == rows(),
        array.place() + ": its length differs from that of the arrays beside it");
    blocks.add(
        new Block(group, table.width(), array.shape().length <= rowAxes, array.type().isWhole()));
    tables.add(table);
  }

  boolean isEmpty() {
    return tables.isEmpty();
  }

  @Override
  public int rows() {
    return tables.getFirst().rows();
  }

  int width() {
    return blocks.stream().mapToInt(Block::width).sum();
  }

  @Override
  public List<Integer> imageShape() {
    return List.of();
  }

  @Override
  public long bytesPerStep() {
    return (long) Float.BYTES * width();
  }

  @Override
  public boolean hasColumnsOf(Observations any) {
    return any instanceof Features other
        && blocks.size() == other.blocks.size()
        && IntStream.range(0, blocks.size())
            .allMatch(
                i ->
                    blocks.get(i).group().equals(other.blocks.get(i).group())
                        && blocks.get(i).width() == other.blocks.get(i).width());
  }

  @Override
  public List<Column> columns() {
    List<Column> columns = new ArrayList<>();
    for (Block block : blocks) {
      boolean bare = block.scalar() && !block.group().equals(Recording.UNNAMED_OBSERVATION);
      boolean maybeChoices = block.width() == 1 && (block.scalar() || block.whole());
      for (int i = 0; i < block.width(); i++) {
        Column column =
            Column.numbers(
                bare ? block.group() : block.group() + "_" + i, block.group(), columns.size());
        columns.add(
            maybeChoices ? column.holding(Column.Content.MAYBE_CHOICES, List.of()) : column);
      }
    }
    return columns;
  }

  @Override
  public List<String> notes() {
    return notes;
  }

  /** Throws if there was nothing, or nothing but images. */
  Features requireSome(Path file) {
    require(
        !isEmpty(),
        file
            + ": it has no observations that are vectors"
            + (notes.isEmpty() ? "" : ": " + notes.getFirst()));
    return this;
  }

  @Override
  public Rows slice(int first, int count) {
    return tables.size() == 1
        ? tables.getFirst().slice(first, count)
        : SideBySide.of(tables.stream().map(table -> table.slice(first, count)).toList(), count);
  }
}
