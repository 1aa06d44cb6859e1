package dev.preflab.preferences.explanations;

import dev.preflab.nn.Matrix;
import dev.preflab.nn.RunningMoments;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * Ranks pairs of columns by how much a pattern in both could explain of what is still unexplained,
 * even if neither matters alone. One matrix product tests every pair of waves in every pair.
 */
final class PairScreen {
  record Pair(Column first, Column second, double score) {}

  /** Each column is described by cosines of its rank, with 1 to this many half-periods. */
  private static final int WAVES = 4;

  /** Wider data is screened in random blocks, new at each fit, so the cost stays linear. */
  private static final int BLOCK = 128;

  private static final int BINS = 64;

  private PairScreen() {}

  /** Returns the pairs, best first, given each answer's residual. */
  static List<Pair> rank(
      Answers answers, List<Column> columns, double[] residuals, RandomGenerator random) {
    List<Column> order = new ArrayList<>(columns);
    Collections.shuffle(order, random);
    List<Pair> pairs = new ArrayList<>();
    for (int from = 0; from < order.size(); from += BLOCK) {
      List<Column> block = order.subList(from, Math.min(order.size(), from + BLOCK));
      block.sort(Comparator.comparingInt(Column::index));
      screen(answers, block, answers.byClip(residuals), pairs);
    }
    pairs.sort(Comparator.comparingDouble(Pair::score).reversed());
    return pairs;
  }

  private static void screen(
      Answers answers, List<Column> columns, float[] residuals, List<Pair> pairs) {
    int width = WAVES * columns.size();
    var waves = new Matrix(0, width);
    var weighted = new Matrix(0, width);
    var clipSums = new Matrix(residuals.length, width);
    var products = new Matrix(width, width);
    float[][] tables = columns.stream().map(PairScreen::waveTable).toArray(float[][]::new);
    for (float[][] step : answers.steps()) {
      int clips = step[0].length;
      waves.resize(clips);
      weighted.resize(clips);
      for (int c = 0; c < columns.size(); c++) {
        fill(waves, c, columns.get(c), tables[c], step[columns.get(c).index()]);
      }
      for (int clip = 0; clip < clips; clip++) {
        weigh(
            waves.data(),
            weighted.data(),
            clipSums.data(),
            waves.offset(clip),
            width,
            residuals[clip]);
      }
      products.addTransposedProduct(waves, weighted);
    }
    double[] variances = variances(clipSums);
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
  }

  private static void weigh(
      float[] waves, float[] weighted, float[] sums, int from, int width, float residual) {
    for (int i = from; i < from + width; i++) {
      weighted[i] = waves[i] * residual;
      sums[i] += waves[i];
    }
  }

  /** Returns the waves' values in even bins across the column's bulk, as [bin × WAVES + wave]. */
  private static float[] waveTable(Column column) {
    float[] table = new float[BINS * WAVES];
    float low = column.quantile(0.005);
    float range = column.quantile(0.995) - low;
    for (int bin = 0; bin < BINS; bin++) {
      int at = Arrays.binarySearch(column.sorted(), low + range * (bin + 0.5f) / BINS);
      double rank = (at < 0 ? -at - 1.0 : at) / column.sorted().length;
      for (int wave = 0; wave < WAVES; wave++) {
        table[bin * WAVES + wave] = (float) Math.cos(Math.PI * (wave + 1) * rank);
      }
    }
    return table;
  }

  private static void fill(Matrix waves, int place, Column column, float[] table, float[] values) {
    float low = column.quantile(0.005);
    float scale = BINS / (column.quantile(0.995) - low);
    for (int clip = 0; clip < values.length; clip++) {
      int bin = Math.max(0, Math.min(BINS - 1, (int) ((values[clip] - low) * scale)));
      System.arraycopy(table, bin * WAVES, waves.data(), waves.offset(clip) + place * WAVES, WAVES);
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
