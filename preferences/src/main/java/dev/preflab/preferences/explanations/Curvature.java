package dev.preflab.preferences.explanations;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.nn.Matrix;
import org.ejml.dense.row.decomposition.TriangularSolver_DDRM;

/** The Hessian H = Dᵀ W D + the prior's precision, held as its Cholesky factor L. */
final class Curvature {
  /** Outweighs the rounding of a product in floats, which could make the matrix indefinite. */
  private static final double NUDGE = 1e-5;

  private final int size;
  private final double[] factor;

  Curvature(Design design, double[] pairWeights, double[] precisions) {
    size = precisions.length;
    Matrix gram = design.gram(pairWeights);
    factor = new double[size * size];
    for (double nudge = NUDGE; !factorise(gram, nudge, precisions); nudge *= 10) {
      require(nudge < 0.1, "the data holds values too large to learn from; rescale its columns");
    }
  }

  /**
   * Most of a search's time on many columns goes here. Unlike EJML's, these loops compile to vector
   * instructions.
   */
  private boolean factorise(Matrix gram, double nudge, double[] precisions) {
    double[][] upper = new double[size][size];
    for (int i = 0; i < size; i++) {
      double[] row = upper[i];
      for (int j = i; j < size; j++) {
        row[j] = gram.get(i, j);
      }
      row[i] += nudge * row[i] + precisions[i];
      for (int k = 0; k < i; k++) {
        subtract(upper[k][i], upper[k], row, i);
      }
      if (!(row[i] > 0)) {
        return false;
      }
      double scale = 1 / Math.sqrt(row[i]);
      for (int j = i; j < size; j++) {
        row[j] *= scale;
        factor[j * size + i] = row[j];
      }
    }
    return true;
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
    // Row by row, each a sum of multiples of those before, which compiles to vector instructions.
    double[][] rows = new double[size][];
    var matrix = new Matrix(size, size);
    for (int i = 0; i < size; i++) {
      double[] row = new double[i + 1];
      row[i] = 1;
      for (int k = 0; k < i; k++) {
        subtract(factor[i * size + k], rows[k], row, 0);
      }
      for (int j = 0; j <= i; j++) {
        row[j] /= factor[i * size + i];
        matrix.set(j, i, (float) row[j]);
      }
      rows[i] = row;
    }
    return matrix;
  }

  private static void subtract(double multiple, double[] values, double[] from, int first) {
    for (int j = first; j < values.length; j++) {
      from[j] -= multiple * values[j];
    }
  }
}
