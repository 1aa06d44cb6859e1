package dev.preflab.storage.readers;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.rl.ImageLayout;
import dev.preflab.rl.Rows;
import dev.preflab.storage.arrays.ArrayFile;
import dev.preflab.storage.csv.CsvText;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** The observations of a file or an episode: columns of numbers, or images. */
interface Observations {
  int rows();

  /** Returns a view of consecutive steps. */
  Rows slice(int first, int count);

  default float[] row(int row) {
    return slice(row, 1).row(0);
  }

  List<Column> columns();

  /** Returns the shape of an image, or nothing for columns of numbers. */
  List<Integer> imageShape();

  /** Returns the memory that a step takes. */
  long bytesPerStep();

  boolean hasColumnsOf(Observations other);

  List<String> notes();

  /**
   * Reads the vectors at or under a path. It reads images instead where the user names them, or
   * where there is nothing else.
   *
   * @param named says whether the user chose the feature with this name
   * @param declaredShape of one step of the array at a path, if metadata gives it
   */
  static Observations read(
      ArrayFile file,
      String path,
      Predicate<String> named,
      Function<String, long[]> declaredShape) {
    Predicate<String> declaredImage = name -> ImageLayout.isImage(declaredShape.apply(name));
    UnaryOperator<String> groupOf =
        name -> Features.groupOf(name, path, Recording.UNNAMED_OBSERVATION);
    List<String> images =
        file.arraysUnder(path).stream()
            .filter(name -> declaredImage.test(name) || Features.holdsImages(file, name))
            .toList();
    List<String> chosen = images.stream().filter(name -> named.test(groupOf.apply(name))).toList();
    if (chosen.isEmpty()) {
      Features vectors = Features.read(file, path, Recording.UNNAMED_OBSERVATION, images::contains);
      if (!vectors.isEmpty() || images.isEmpty()) {
        return vectors.requireSome(file.path());
      }
      chosen = images;
    }
    require(
        chosen.size() == 1,
        "%s: a reward sees one array of images; choose among %s with --columns"
            .formatted(
                file.path(),
                chosen.stream()
                    .map(groupOf)
                    .map(CsvText::quote)
                    .collect(Collectors.joining(", "))));
    return ImageFeature.read(
        file,
        chosen.getFirst(),
        groupOf.apply(chosen.getFirst()),
        declaredShape.apply(chosen.getFirst()));
  }

  /** The same, for a file without metadata. */
  static Observations read(ArrayFile file, String path, Predicate<String> named) {
    return read(file, path, named, _ -> new long[0]);
  }
}
