package dev.preflab.preferences.explanations;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.nn.Matrix;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.decomposition.TriangularSolver_DDRM;
import org.ejml.dense.row.decomposition.chol.CholeskyDecompositionInner_DDRM;

/** The Hessian H = Dᵀ W D + the prior's precision, held as its Cholesky factor L. */
final class Curvature {
  /** Outweighs the rounding of a product in floats, which could make the matrix indefinite. */
  private static final double NUDGE = 1e-5;

  private final int size;
  private final double[] factor;

  Curvature(Design design, double[] pairWeights, double[] precisions) {
    size = precisions.length;
    Matrix gram = design.gram(pairWeights);
    var matrix = new DMatrixRMaj(size, size);
    for (double nudge = NUDGE; size > 0; nudge *= 10) {
      require(nudge < 1, "the data holds values too large to learn from; rescale its columns");
      for (int i = 0; i < size; i++) {
        for (int j = 0; j < size; j++) {
          matrix.data[i * size + j] = gram.get(i, j);
        }
        matrix.data[i * size + i] += nudge * gram.get(i, i) + precisions[i];
      }
      if (new CholeskyDecompositionInner_DDRM(true).decompose(matrix)) {
        break;
      }
    }
    factor = matrix.data;
  }

  double logDeterminant() {
    double sum = 0;
    for (int i = 0; i < size; i++) {
      sum += 2 * Math.log(factor[i * size + i]);
    }
    return sum;
  }

  /** Returns L⁻¹ v. */
  double[] whiten(double[] vector) {
    double[] result = vector.clone();
    TriangularSolver_DDRM.solveL(factor, result, size);
    return result;
  }

  /** Returns L⁻ᵀ v, which turns standard normal noise into a draw with covariance H⁻¹. */
  double[] colour(double[] vector) {
    double[] result = vector.clone();
    TriangularSolver_DDRM.solveTranL(factor, result, size);
    return result;
  }

  /** Returns L⁻ᵀ. The squares in its row i sum to feature i's posterior variance. */
  Matrix inverseFactor() {
    double[] inverse = factor.clone();
    TriangularSolver_DDRM.invertLower(inverse, size);
    var matrix = new Matrix(size, size);
    for (int i = 0; i < size; i++) {
      for (int j = 0; j <= i; j++) {
        matrix.set(j, i, (float) inverse[i * size + j]);
      }
    }
    return matrix;
  }
}
