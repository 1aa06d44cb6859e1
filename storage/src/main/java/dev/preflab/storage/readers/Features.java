package dev.preflab.storage.readers;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.rl.ImageLayout;
import dev.preflab.rl.Part;
import dev.preflab.rl.Rows;
import dev.preflab.storage.arrays.ArrayFile;
import dev.preflab.storage.arrays.FloatTable;
import dev.preflab.storage.arrays.NumericArray;
import dev.preflab.storage.csv.CsvText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/** The arrays that together make the observations, or the actions, with a column for each value. */
final class Features implements Observations {
  /** One array's share of a row. */
  private record Block(List<String> keys, int width) {}

  private final String root;
  private final List<Block> blocks = new ArrayList<>();
  private final BitSet maybeChoices = new BitSet();
  private final List<FloatTable> tables = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();

  /** The root is {@link Part#OBSERVATION} or {@link Part#ACTION}. */
  Features(String root) {
    this.root = root;
  }

  /** Reads the actions at or under a path, if there are any. */
  static Features actions(ArrayFile file, String path, int rowAxes) {
    return new Features(Part.ACTION)
        .addAll(file, path, rowAxes, name -> holdsImages(file, name, rowAxes));
  }

  /** Adds an array, or all the arrays under a group, except for images and text. */
  Features addAll(ArrayFile file, String path, int rowAxes, Predicate<String> isImage) {
    for (String name : Folders.byNumber(file.arraysUnder(path), name -> name)) {
      List<String> keys = keys(name, path);
      Supplier<String> shown = () -> CsvText.quote(keys.isEmpty() ? name : Part.group(root, keys));
      if (isImage.test(name)) {
        notes.add(shown.get() + " holds images, which are not inputs");
      } else if (!keys.isEmpty() && !file.holdsNumbers(name)) {
        notes.add(shown.get() + " does not hold numbers, and is not an input");
      } else {
        add(keys, file.array(name), rowAxes);
      }
    }
    return this;
  }

  /** Returns the keys that lead from a path to an array at or under it. */
  static List<String> keys(String name, String path) {
    return name.equals(path)
        ? List.of()
        : List.of(name.substring(path.length() + 1).split("/", -1));
  }

  static boolean holdsImages(ArrayFile file, String name, int rowAxes) {
    return file.holdsNumbers(name)
        && ImageLayout.isImage(LongStream.of(file.array(name).shape()).skip(rowAxes).toArray());
  }

  /** Adds an array whose first {@code rowAxes} axes run over the steps. */
  Features add(List<String> keys, NumericArray array, int rowAxes) {
    FloatTable table = array.read(rowAxes);
    if (table.width() > 0) {
      require(
          isEmpty() || table.rows() == rows(),
          array.place() + ": its length differs from that of the arrays beside it");
      maybeChoices.set(
          blocks.size(),
          table.width() == 1 && (array.shape().length <= rowAxes || array.isWhole()));
      blocks.add(new Block(keys, table.width()));
      tables.add(table);
    }
    return this;
  }

  boolean isEmpty() {
    return tables.isEmpty();
  }

  @Override
  public int rows() {
    return tables.getFirst().rows();
  }

  @Override
  public List<Integer> imageShape() {
    return List.of();
  }

  @Override
  public long bytesPerStep() {
    return (long) Float.BYTES * blocks.stream().mapToInt(Block::width).sum();
  }

  @Override
  public boolean hasColumnsOf(Observations any) {
    return any instanceof Features other && blocks.equals(other.blocks);
  }

  @Override
  public Columns columns() {
    List<Column> all = new ArrayList<>();
    for (int i = 0; i < blocks.size(); i++) {
      String group = Part.group(root, blocks.get(i).keys());
      boolean bookkeeping = Bookkeeping.includes(group) && !CsvText.key(group).equals(Part.ACTION);
      for (String name : Part.names(root, blocks.get(i).keys(), blocks.get(i).width())) {
        all.add(
            Column.of(
                    name,
                    group,
                    all.size(),
                    maybeChoices.get(i) ? Column.Content.MAYBE_CHOICES : Column.Content.NUMBERS)
                .setAside(bookkeeping ? NonInputs.EXTRA : null));
      }
    }
    boolean lone = blocks.size() == 1 && blocks.getFirst().keys().isEmpty();
    return new Columns(all, all.stream().filter(column -> column.aside() == null).toList(), lone);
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
  public Rows pick(int... rows) {
    return SideBySide.of(tables.stream().map(table -> table.pick(rows)).toList(), rows.length);
  }
}
