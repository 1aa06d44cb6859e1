package dev.preflab.video;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.Seeds;
import dev.preflab.nn.Matrix;
import dev.preflab.nn.RunningMoments;
import dev.preflab.nn.Scaling;
import dev.preflab.rl.Rows;
import dev.preflab.storage.PackedRows;
import dev.preflab.storage.VideoEncoding;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.ejml.data.FMatrixRMaj;
import org.ejml.data.MatrixType;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.ops.ConvertMatrixType;
import org.ejml.simple.SimpleMatrix;

/**
 * Turns a frame's thousands of features into a few columns: the directions in which the data's
 * frames differ most, beyond what disturbances change.
 */
final class Basis {
  private static final int SEARCHED = 192;

  /**
   * How much each disturbance counts against a direction. A background can go along with success,
   * so it counts most.
   */
  private static final double[] DISLIKES = {30, 1, 1};

  final VideoEncoding.Block block;
  private final float[] mean;
  private final Matrix directions;

  Basis(VideoEncoding.Block block) {
    this.block = block;
    mean = PackedRows.unpackFloats(block.mean());
    directions = Matrix.of(block.columns(), PackedRows.unpackFloats(block.basis()));
  }

  static int columns(boolean encoded) {
    return encoded ? 80 : 64;
  }

  /**
   * Finds it from some frames, and from others that are each followed by their disturbed versions.
   *
   * @param parts the widths of the features' parts, which count equally
   */
  static Basis fit(
      String camera, boolean encoded, int[] parts, List<float[]> frames, List<float[]> disturbed) {
    var moments = new RunningMoments(frames.getFirst().length);
    frames.forEach(frame -> moments.add(frame, 0));
    float[] mean = moments.scaling().mean();
    float[] weights = weights(moments, parts);
    SimpleMatrix leading = leading(centred(frames, mean, weights));
    // The directions are of weighted features, so the weights go into them.
    IntStream.range(0, leading.getNumElements())
        .forEach(i -> leading.set(i, leading.get(i) * weights[i / leading.getNumCols()]));
    Matrix search = single(leading);
    SimpleMatrix spread = squares(project(frames, mean, search));
    List<SimpleMatrix> shifts = shifts(project(disturbed, mean, search));
    SimpleMatrix noise = SimpleMatrix.identity(SEARCHED).scale(spread.trace() / SEARCHED + 1e-12);
    for (int kind = 0; kind < DISLIKES.length; kind++) {
      noise = noise.plus(DISLIKES[kind] / 2, squares(shifts.get(kind)));
    }
    SimpleMatrix whitening = axes(noise, SEARCHED, -0.5);
    // A small object differs little from frame to frame, so weak directions are lifted part of the
    // way.
    SimpleMatrix chosen =
        whitening.mult(
            axes(
                whitening.transpose().mult(spread).mult(whitening),
                columns(encoded),
                encoded ? -0.15 : -0.3));
    return new Basis(
        new VideoEncoding.Block(
            camera,
            encoded,
            columns(encoded),
            PackedRows.packFloats(Rows.of(mean.length, mean), 0, 1),
            packed(leading.mult(chosen)),
            shifts.stream().map(shift -> packed(shift.mult(chosen))).toList()));
  }

  private static float[] weights(RunningMoments moments, int[] parts) {
    float[] weights = new float[IntStream.of(parts).sum()];
    for (int part = 0, from = 0; part < parts.length; from += parts[part++]) {
      double variance =
          IntStream.range(from, from + parts[part])
              .mapToDouble(i -> moments.deviation(i) * moments.deviation(i))
              .sum();
      Arrays.fill(weights, from, from + parts[part], (float) (1 / Math.sqrt(variance + 1e-9)));
    }
    return weights;
  }

  /** Returns orthonormal directions near the leading ones (Halko et al., 2011). */
  private static SimpleMatrix leading(Matrix rows) {
    RandomGenerator random = new Seeds(0).random();
    var mixes = new Matrix(rows.rows(), SEARCHED);
    IntStream.range(0, rows.rows() * SEARCHED)
        .forEach(i -> mixes.set(i / SEARCHED, i % SEARCHED, (float) random.nextGaussian()));
    Matrix rough = single(span(rows, mixes));
    mixes.clear().addProduct(rows, rough);
    return span(rows, mixes);
  }

  private static SimpleMatrix span(Matrix rows, Matrix mixes) {
    var sums = new Matrix(rows.columns(), SEARCHED);
    sums.addTransposedProduct(rows, mixes);
    SimpleMatrix exact = exact(sums);
    return exact.mult(axes(exact.transpose().mult(exact), SEARCHED, -0.5));
  }

  /**
   * Returns the leading eigenvectors of a symmetric matrix, each times a power of its eigenvalue; 0
   * where that is only rounding.
   */
  private static SimpleMatrix axes(SimpleMatrix symmetric, int count, double power) {
    var parts = DecompositionFactory_DDRM.eig(true, true);
    parts.decompose(symmetric.getDDRM().copy());
    List<Integer> order =
        IntStream.range(0, symmetric.getNumRows())
            .boxed()
            .sorted(Comparator.comparingDouble(i -> -parts.getEigenvalue(i).real))
            .toList();
    var axes = new SimpleMatrix(symmetric.getNumRows(), count);
    for (int axis = 0; axis < count; axis++) {
      double value = parts.getEigenvalue(order.get(axis)).real;
      if (value > 1e-10 * symmetric.trace()) {
        axes.setColumn(
            axis,
            SimpleMatrix.wrap(parts.getEigenVector(order.get(axis))).scale(Math.pow(value, power)));
      }
    }
    return axes;
  }

  private static List<SimpleMatrix> shifts(SimpleMatrix disturbed) {
    int versions = 1 + DISLIKES.length;
    return IntStream.range(1, versions)
        .mapToObj(
            kind -> {
              var shifts =
                  new SimpleMatrix(disturbed.getNumRows() / versions, disturbed.getNumCols());
              IntStream.range(0, shifts.getNumRows())
                  .forEach(
                      frame ->
                          shifts.setRow(
                              frame,
                              disturbed
                                  .getRow(versions * frame + kind)
                                  .minus(disturbed.getRow(versions * frame))));
              return shifts;
            })
        .toList();
  }

  private static SimpleMatrix squares(SimpleMatrix rows) {
    return rows.transpose().mult(rows).divide(rows.getNumRows());
  }

  private static Matrix centred(List<float[]> frames, float[] mean, float[] weights) {
    var rows = new Matrix(frames.size(), mean.length);
    var scaling = new Scaling(mean, weights);
    for (int row = 0; row < frames.size(); row++) {
      rows.setRow(row, frames.get(row), 0);
      scaling.apply(rows.data(), rows.offset(row));
    }
    return rows;
  }

  private static SimpleMatrix project(List<float[]> frames, float[] mean, Matrix onto) {
    return exact(along(frames, mean, onto));
  }

  private static Matrix along(List<float[]> frames, float[] mean, Matrix onto) {
    var columns = new Matrix(frames.size(), onto.columns());
    columns.addProduct(centred(frames, mean, Scaling.uniform(mean.length, 1).factor()), onto);
    return columns;
  }

  /** Returns the columns of some frames, row by row. */
  float[] of(List<float[]> frames) {
    require(
        frames.getFirst().length == mean.length,
        "the encoder gives other features than it did when the reward was learned");
    return along(frames, mean, directions).toArray();
  }

  private static SimpleMatrix exact(Matrix matrix) {
    return SimpleMatrix.wrap(
        ConvertMatrixType.convert(
            FMatrixRMaj.wrap(matrix.rows(), matrix.columns(), matrix.toArray()), MatrixType.DDRM));
  }

  private static Matrix single(SimpleMatrix matrix) {
    return Matrix.of(matrix.getNumCols(), matrix.getFDRM().data);
  }

  private static byte[] packed(SimpleMatrix matrix) {
    return PackedRows.packFloats(
        Rows.of(matrix.getNumCols(), matrix.getFDRM().data), 0, matrix.getNumRows());
  }
}
