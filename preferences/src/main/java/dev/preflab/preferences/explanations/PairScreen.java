package dev.preflab.preferences.explanations;

import dev.preflab.nn.Matrix;
import dev.preflab.nn.RunningMoments;
import dev.preflab.preferences.formula.StepTable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Ranks pairs of columns by how much a product in both could explain of what is still unexplained,
 * even if neither matters alone. One matrix product tests every pair of waves in every pair.
 */
final class PairScreen {
  record Pair(int first, int second, double score) {}

  /** Each column is described by cosines of its rank, with 1 to this many half-periods. */
  private static final int WAVES = 4;

  private static final int BINS = 64;
  private static final int ROWS_AT_ONCE = 256;

  private PairScreen() {}

  /** Returns the pairs of these columns, which are in order, given each answer's residual. */
  static List<Pair> rank(
      Answers answers, Columns all, List<Integer> columns, double[] pairResiduals) {
    int width = WAVES * columns.size();
    StepTable table = answers.table();
    float[] residuals = answers.contrasts().byClip(pairResiduals);
    var waves = new Matrix(0, width);
    var weighted = new Matrix(0, width);
    var clipSums = new Matrix(residuals.length, width);
    var products = new Matrix(width, width);
    float[][] tables =
        columns.stream().map(all::spread).map(PairScreen::waveTable).toArray(float[][]::new);
    for (int first = 0, clip = 0; first < table.rows(); first += ROWS_AT_ONCE) {
      waves.resize(Math.min(ROWS_AT_ONCE, table.rows() - first));
      weighted.resize(waves.rows()).clear();
      for (int c = 0; c < columns.size(); c++) {
        fill(waves, c, all.spread(columns.get(c)), tables[c], table.column(columns.get(c)), first);
      }
      for (int row = 0; row < waves.rows(); row++) {
        clip += first + row == table.end(clip) ? 1 : 0;
        if (first + row >= table.start(clip)) {
          weigh(
              waves.data(),
              weighted.data(),
              waves.offset(row),
              clipSums.data(),
              clipSums.offset(clip),
              width,
              residuals[clip]);
        }
      }
      products.addTransposedProduct(waves, weighted);
    }
    double[] variances = variances(clipSums);
    List<Pair> pairs = new ArrayList<>();
    for (int a = 0; a < columns.size(); a++) {
      for (int b = a + 1; b < columns.size(); b++) {
        double best = 0;
        for (int i = a * WAVES; i < (a + 1) * WAVES; i++) {
          for (int j = b * WAVES; j < (b + 1) * WAVES; j++) {
            // Slow columns give large sums by chance; a product is as fast as its faster factor.
            best =
                Math.max(
                    best,
                    products.get(i, j)
                        * products.get(i, j)
                        / (Math.min(variances[i], variances[j]) + 0.1));
          }
        }
        pairs.add(new Pair(columns.get(a), columns.get(b), best));
      }
    }
    return pairs;
  }

  private static void weigh(
      float[] waves,
      float[] weighted,
      int from,
      float[] sums,
      int sumsFrom,
      int width,
      float residual) {
    for (int i = 0; i < width; i++) {
      weighted[from + i] = waves[from + i] * residual;
      sums[sumsFrom + i] += waves[from + i];
    }
  }

  /** Returns the waves' values in even bins across the column's bulk, as [bin × WAVES + wave]. */
  private static float[] waveTable(Spread column) {
    float[] table = new float[BINS * WAVES];
    float low = column.quantile(0.005);
    float range = column.quantile(0.995) - low;
    for (int bin = 0; bin < BINS; bin++) {
      double rank = column.shareBelow(low + range * (bin + 0.5f) / BINS);
      for (int wave = 0; wave < WAVES; wave++) {
        table[bin * WAVES + wave] = (float) Math.cos(Math.PI * (wave + 1) * rank);
      }
    }
    return table;
  }

  private static void fill(
      Matrix waves, int place, Spread column, float[] table, float[] values, int first) {
    float low = column.quantile(0.005);
    float scale = BINS / (column.quantile(0.995) - low);
    for (int row = 0; row < waves.rows(); row++) {
      int bin = Math.max(0, Math.min(BINS - 1, (int) ((values[first + row] - low) * scale)));
      for (int wave = 0; wave < WAVES; wave++) {
        waves.set(row, place * WAVES + wave, table[bin * WAVES + wave]);
      }
    }
  }

  private static double[] variances(Matrix clipSums) {
    var moments = new RunningMoments(clipSums.columns());
    for (int clip = 0; clip < clipSums.rows(); clip++) {
      moments.add(clipSums.data(), clipSums.offset(clip));
    }
    return IntStream.range(0, clipSums.columns())
        .mapToDouble(i -> moments.deviation(i) * moments.deviation(i))
        .toArray();
  }
}
