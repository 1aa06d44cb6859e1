package dev.preflab.nn;

import java.util.stream.IntStream;

/**
 * The places of a filter in a batch of images, and in the batch of their results. Patches are
 * numbered through the whole batch.
 */
final class Patches {
  private static final int[] ONE_RUN = {0};

  private final int[] corners;
  private final int[] runs;
  private final int runLength;
  private final int filters;

  Patches(ConvolutionWeights layer) {
    ImageShape image = layer.input();
    int across = layer.output().width();
    corners =
        IntStream.range(0, layer.output().height() * across)
            .map(
                place ->
                    image.index(
                        0, place / across * layer.stride(), place % across * layer.stride()))
            .toArray();
    runs =
        IntStream.range(0, image.frames() * layer.size())
            .map(run -> image.index(run / layer.size(), run % layer.size(), 0))
            .toArray();
    runLength = layer.size() * image.colours();
    filters = layer.filters().outputs();
  }

  int perImage() {
    return corners.length;
  }

  /** Says whether two images are the same at a place. */
  boolean match(Matrix images, int image, int other, int place) {
    return Kernels.BEST.runsMatch(
        images.data(),
        images.offset(image) + corners[place],
        images.offset(other) + corners[place],
        runs,
        runLength);
  }

  void read(Matrix images, int patch, Matrix rows, int row) {
    Kernels.BEST.gatherRuns(
        images.data(), corner(images, patch), runs, runLength, rows.data(), rows.offset(row));
  }

  void addBack(Matrix rows, int row, Matrix images, int patch) {
    Kernels.BEST.addRuns(
        rows.data(), rows.offset(row), runs, runLength, images.data(), corner(images, patch));
  }

  void readResult(Matrix results, int patch, Matrix rows, int row) {
    rows.setRow(row, results.data(), result(results, patch));
  }

  void writeResult(Matrix rows, int row, Matrix results, int patch) {
    rows.copyRow(row, results.data(), result(results, patch));
  }

  /** Gives a patch the result that another image has at its place. */
  void copyResult(Matrix results, int image, int patch) {
    System.arraycopy(
        results.data(),
        results.offset(image) + patch % corners.length * filters,
        results.data(),
        result(results, patch),
        filters);
  }

  /** Adds a patch's result to the row of its place. */
  void addResult(Matrix results, int patch, Matrix byPlace) {
    Kernels.BEST.addRuns(
        results.data(),
        result(results, patch),
        ONE_RUN,
        filters,
        byPlace.data(),
        byPlace.offset(patch % corners.length));
  }

  private int corner(Matrix images, int patch) {
    return images.offset(patch / corners.length) + corners[patch % corners.length];
  }

  private int result(Matrix results, int patch) {
    return results.offset(patch / corners.length) + patch % corners.length * filters;
  }
}
