package dev.preflab.preferences.explanations;

import dev.preflab.nn.Matrix;
import java.util.List;

/** The leads of some terms' features in every pair, and the products of them that a fit needs. */
final class Design {
  /**
   * Answers that the weights already settle add nothing to the curvature that is worth its cost.
   */
  private static final double LEAST_WEIGHT = 1e-4;

  private final Matrix byPair;
  private final Matrix byFeature;
  private final Matrix featureRow;
  private final Matrix pairRow;
  private final Matrix scaled;

  Design(List<float[]> features, int pairs) {
    byFeature = new Matrix(features.size(), pairs);
    for (int i = 0; i < features.size(); i++) {
      byFeature.setRow(i, features.get(i), 0);
    }
    byPair = new Matrix(pairs, features.size());
    byFeature.transposeInto(byPair);
    featureRow = new Matrix(1, features.size());
    pairRow = new Matrix(1, pairs);
    scaled = new Matrix(pairs, features.size());
  }

  int size() {
    return byPair.columns();
  }

  /** Returns the matrix D, with a row for each pair. */
  Matrix matrix() {
    return byPair;
  }

  /** Writes D × weights. */
  void predict(double[] weights, double[] leads) {
    multiply(weights, featureRow, byFeature, pairRow, leads);
  }

  /** Returns Dᵀ × values. */
  double[] project(double[] values) {
    double[] sums = new double[size()];
    multiply(values, pairRow, byPair, featureRow, sums);
    return sums;
  }

  private static void multiply(
      double[] vector, Matrix in, Matrix matrix, Matrix out, double[] result) {
    for (int i = 0; i < vector.length; i++) {
      in.set(0, i, (float) vector[i]);
    }
    out.clear().addProduct(in, matrix);
    for (int i = 0; i < result.length; i++) {
      result[i] = out.get(0, i);
    }
  }

  /** Returns Dᵀ W D. */
  Matrix gram(double[] pairWeights) {
    scaled.resize(pairWeights.length);
    int rows = 0;
    for (int pair = 0; pair < pairWeights.length; pair++) {
      if (pairWeights[pair] > LEAST_WEIGHT) {
        float root = (float) Math.sqrt(pairWeights[pair]);
        for (int i = 0; i < size(); i++) {
          scaled.set(rows, i, root * byPair.get(pair, i));
        }
        rows++;
      }
    }
    var gram = new Matrix(size(), size());
    gram.addTransposedProduct(scaled.resize(rows), scaled);
    return gram;
  }
}
