package dev.preflab.storage.readers;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.rl.ImageLayout;
import dev.preflab.rl.Part;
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

  /** Returns a view of these steps. */
  Rows pick(int... rows);

  Columns columns();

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
   * @param rowAxes how many of the first axes run over the steps
   * @param named says whether the user chose the feature with this name
   * @param declaredShape of one step of the array at a path, if metadata gives it
   */
  static Observations read(
      ArrayFile file,
      String path,
      int rowAxes,
      Predicate<String> named,
      Function<String, long[]> declaredShape) {
    UnaryOperator<String> groupOf = name -> Part.group(Part.OBSERVATION, Features.keys(name, path));
    List<String> images =
        file.arraysUnder(path).stream()
            .filter(
                name ->
                    ImageLayout.isImage(declaredShape.apply(name))
                        || Features.holdsImages(file, name, rowAxes))
            .toList();
    List<String> chosen = images.stream().filter(name -> named.test(groupOf.apply(name))).toList();
    if (chosen.isEmpty()) {
      Features vectors =
          new Features(Part.OBSERVATION).addAll(file, path, rowAxes, images::contains);
      if (images.isEmpty() || !vectors.columns().keyed().isEmpty()) {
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
    String name = chosen.getFirst();
    return ImageFeature.read(file, name, groupOf.apply(name), rowAxes, declaredShape.apply(name));
  }

  /** The same, for a file without metadata. */
  static Observations read(ArrayFile file, String path, int rowAxes, Predicate<String> named) {
    return read(file, path, rowAxes, named, _ -> new long[0]);
  }
}
