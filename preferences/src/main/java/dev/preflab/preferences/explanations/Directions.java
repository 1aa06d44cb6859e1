package dev.preflab.preferences.explanations;

import dev.preflab.core.Seeds;
import dev.preflab.nn.Matrix;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;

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
    var range = new Matrix(leads.size(), count);
    range.addProduct(features, mixes);

    var qr = DecompositionFactory_DDRM.qr(leads.size(), count);
    float[] sampled = range.toArray();
    qr.decompose(
        DMatrixRMaj.wrap(
            leads.size(),
            count,
            IntStream.range(0, sampled.length).mapToDouble(i -> sampled[i]).toArray()));
    double[] orthonormal = qr.getQ(null, true).data;
    IntStream.range(0, sampled.length)
        .forEach(i -> range.set(i / count, i % count, (float) orthonormal[i]));
    var projected = new Matrix(count, pairs);
    projected.addTransposedProduct(range, features);
    var basis = new Matrix(count, leads.size());
    range.transposeInto(basis);
    return new Answers.Block(List.of(rows(projected)), scales, rows(basis));
  }

  private static float[][] rows(Matrix matrix) {
    float[][] rows = new float[matrix.rows()][matrix.columns()];
    IntStream.range(0, rows.length).forEach(row -> matrix.copyRow(row, rows[row], 0));
    return rows;
  }
}
