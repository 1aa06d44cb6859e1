package dev.preflab.bench.wishes;

import dev.preflab.core.Seeds;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Feedback;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.preferences.loop.Recipe;
import dev.preflab.preferences.loop.TrainingSet;
import dev.preflab.preferences.model.InputEncoding;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;
import org.apache.commons.math3.stat.StatUtils;

/** What people do with ratings today. Each gives the returns of the fresh clips. */
final class RatingRivals {
  private static final double[] PENALTIES = {0.1, 1, 10, 100, 1000};

  private RatingRivals() {}

  /** Fits the same method to every two ratings that differ, as a comparison. */
  static double[] asPairs(Recipe recipe, TrainingSet rated, List<Clip> fresh, Seeds seeds) {
    List<Feedback.Rating> ratings = rated.feedback().stream().map(Feedback::asRating).toList();
    List<Feedback> pairs =
        ratings.stream()
            .flatMap(
                one ->
                    ratings.stream()
                        .filter(other -> other.value() < one.value())
                        .<Feedback>map(other -> new Preference(one.clip(), other.clip(), 1)))
            .toList();
    return recipe.trainer().apply(seeds).fit(rated.with(pairs)).evaluator().returns(fresh);
  }

  /**
   * Regresses on each column's standardised mean and the length, with the penalty that predicts
   * each rating best from the others.
   */
  static double[] ridge(TrainingSet rated, List<Clip> fresh) {
    InputEncoding columns = InputEncoding.raw(rated.spaces());
    RealMatrix seen =
        means(columns, rated.feedback().stream().map(given -> given.asRating().clip()).toList());
    RealMatrix unseen = means(columns, fresh);
    for (int column = 0; column < seen.getColumnDimension(); column++) {
      double mean = StatUtils.mean(seen.getColumn(column));
      double deviation = Math.sqrt(StatUtils.variance(seen.getColumn(column))) + 1e-9;
      for (RealMatrix table : List.of(seen, unseen)) {
        table.setColumnVector(
            column, table.getColumnVector(column).mapSubtract(mean).mapDivide(deviation));
      }
    }
    RealVector stars =
        new ArrayRealVector(
            StatUtils.normalize(
                rated.feedback().stream()
                    .mapToDouble(given -> given.asRating().value())
                    .toArray()));
    RealMatrix kernel = seen.multiply(seen.transpose());
    RealMatrix best =
        DoubleStream.of(PENALTIES)
            .mapToObj(
                penalty ->
                    MatrixUtils.inverse(
                        kernel.add(
                            MatrixUtils.createRealIdentityMatrix(stars.getDimension())
                                .scalarMultiply(penalty))))
            .min(Comparator.comparingDouble(inverse -> leftOutError(inverse, stars)))
            .orElseThrow();
    return unseen.operate(seen.preMultiply(best.operate(stars))).toArray();
  }

  private static double leftOutError(RealMatrix inverse, RealVector stars) {
    RealVector dual = inverse.operate(stars);
    return IntStream.range(0, dual.getDimension())
        .mapToDouble(i -> Math.pow(dual.getEntry(i) / inverse.getEntry(i, i), 2))
        .sum();
  }

  private static RealMatrix means(InputEncoding columns, List<Clip> clips) {
    double[][] means = new double[clips.size()][columns.size() + 1];
    float[] row = new float[columns.size()];
    for (int i = 0; i < means.length; i++) {
      Clip clip = clips.get(i);
      for (int step = clip.start(); step < clip.end(); step++) {
        columns.encode(clip.episode(), step, row);
        for (int column = 0; column < row.length; column++) {
          means[i][column] += row[column] / (double) clip.length();
        }
      }
      means[i][row.length] = clip.length();
    }
    return MatrixUtils.createRealMatrix(means);
  }
}
