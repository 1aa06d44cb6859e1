package dev.preflab.preferences.explanations;

import dev.preflab.core.BadInputException;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.decomposition.TriangularSolver_DDRM;
import org.ejml.dense.row.decomposition.chol.CholeskyDecompositionInner_DDRM;

/** The Hessian H = Dᵀ W D + the prior's precision, held as the inverse of its Cholesky factor L. */
final class Curvature {
  /** Answers that the weights already settle add nothing worth their cost. */
  private static final double LEAST_WEIGHT = 1e-5;

  private final int size;
  private final double[] inverse;
  private final double logDeterminant;

  Curvature(double[][] design, double[] pairWeights, double[] precisions) {
    size = precisions.length;
    double[][] lower = new double[size][size];
    for (int pair = 0; pair < design.length; pair++) {
      if (pairWeights[pair] > LEAST_WEIGHT) {
        for (int i = 0; i < size; i++) {
          addScaled(lower[i], design[pair], pairWeights[pair] * design[pair][i], i + 1);
        }
      }
    }
    var matrix = new DMatrixRMaj(size, size);
    for (int i = 0; i < size; i++) {
      for (int j = 0; j < i; j++) {
        matrix.data[i * size + j] = matrix.data[j * size + i] = lower[i][j];
      }
      // The relative nudge keeps equal features of any size from making the matrix singular.
      matrix.data[i * size + i] = lower[i][i] * (1 + 1e-10) + precisions[i];
    }
    if (size > 0 && !new CholeskyDecompositionInner_DDRM(true).decompose(matrix)) {
      throw new BadInputException(
          "the data holds values too large to learn from; rescale its columns");
    }
    inverse = matrix.data;
    double sum = 0;
    for (int i = 0; i < size; i++) {
      sum += 2 * Math.log(inverse[i * size + i]);
    }
    logDeterminant = sum;
    TriangularSolver_DDRM.invertLower(inverse, size);
  }

  /** Adds {@code factor × source} to the first {@code count} values of the target. */
  static void addScaled(double[] target, double[] source, double factor, int count) {
    for (int i = 0; i < count; i++) {
      target[i] += factor * source[i];
    }
  }

  double logDeterminant() {
    return logDeterminant;
  }

  /** Returns L⁻¹ v. */
  double[] whiten(double[] vector) {
    double[] result = new double[size];
    for (int i = 0; i < size; i++) {
      double sum = 0;
      for (int j = 0; j <= i; j++) {
        sum += inverse[i * size + j] * vector[j];
      }
      result[i] = sum;
    }
    return result;
  }

  /** Returns L⁻ᵀ v, which turns standard normal noise into a draw with covariance H⁻¹. */
  double[] colour(double[] vector) {
    double[] result = new double[size];
    for (int i = 0; i < size; i++) {
      for (int j = 0; j <= i; j++) {
        result[j] += inverse[i * size + j] * vector[i];
      }
    }
    return result;
  }

  /** Returns a diagonal entry of H⁻¹. */
  double variance(int feature) {
    double sum = 0;
    for (int i = feature; i < size; i++) {
      sum += inverse[i * size + feature] * inverse[i * size + feature];
    }
    return sum;
  }
}
