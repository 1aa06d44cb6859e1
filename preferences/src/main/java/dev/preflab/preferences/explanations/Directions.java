package dev.preflab.preferences.explanations;

import dev.preflab.core.Seeds;
import dev.preflab.nn.Matrix;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * Cuts very many features down to the directions in which the pairs differ most (Halko et al.,
 * 2011).
 */
final class Directions {
  private Directions() {}

  static Answers.Block along(List<float[]> leads, float[] scales, int count) {
    int pairs = leads.getFirst().length;
    var features = new Matrix(leads.size(), pairs);
    IntStream.range(0, leads.size()).forEach(i -> features.setRow(i, leads.get(i), 0));
    RandomGenerator random = new Seeds(0).random();
    var mixes = new Matrix(pairs, count);
    IntStream.range(0, pairs * count)
        .forEach(i -> mixes.set(i / count, i % count, (float) random.nextGaussian()));
    var sampled = new Matrix(leads.size(), count);
    sampled.addProduct(features, mixes);
    var directions = new Matrix(count, leads.size());
    sampled.transposeInto(directions);
    // The Cholesky factor of their products makes them orthonormal, in a tenth of the time of a QR
    // decomposition.
    double[] ones = new double[leads.size()];
    Arrays.fill(ones, 1);
    double[] floor = new double[count];
    Arrays.fill(floor, 1e-9);
    var range = new Matrix(leads.size(), count);
    range.addProduct(
        sampled,
        new Curvature(new Design(List.of(rows(directions)), leads.size()), ones, floor)
            .inverseFactor());
    var projected = new Matrix(count, pairs);
    projected.addTransposedProduct(range, features);
    range.transposeInto(directions);
    return new Answers.Block(List.of(rows(projected)), scales, rows(directions));
  }

  private static float[][] rows(Matrix matrix) {
    float[][] rows = new float[matrix.rows()][matrix.columns()];
    IntStream.range(0, rows.length).forEach(row -> matrix.copyRow(row, rows[row], 0));
    return rows;
  }
}
