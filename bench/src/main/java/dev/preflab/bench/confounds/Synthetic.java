package dev.preflab.bench.confounds;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.Sampling;
import dev.preflab.core.Seeds;
import dev.preflab.nn.RunningMoments;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.Episode;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.rl.Rows;
import dev.preflab.rl.Spaces;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One synthetic problem. Of its columns, four may be causes, one is the confound, and the rest are
 * noise.
 */
public record Synthetic(Shape shape, Confound confound, int width) {
  private static final int EPISODES = 600;
  private static final int STEPS = 20;
  private static final double HOLDS_IN_TRAINING = 0.9;

  /** The correlation of a column with its value one step before. */
  private static final double PERSISTENCE = 0.8;

  public Synthetic {
    require(width > Shape.CAUSES && width <= 10_000, "width must be from 5 to 10,000");
  }

  /**
   * Draws episodes. The seed decides which column is which, the same way in training and at test.
   */
  public Dataset draw(boolean training, Seeds seeds) {
    int[] place = Sampling.permutation(width, seeds.random("columns"));
    double deviation = deviation(seeds.random("scale"));
    RandomGenerator random = seeds.random(training ? "training" : "test");
    List<RecordedEpisode> episodes = new ArrayList<>();
    for (int episode = 0; episode < EPISODES; episode++) {
      double[][] steps = walk(width, random);
      double[] rewards = rewards(steps);
      // Where the confound fails it follows some other episode's rewards, so it looks the same.
      boolean holds = training && random.nextDouble() < HOLDS_IN_TRAINING;
      double[] spurious =
          confound.column(holds ? rewards : rewards(walk(Shape.CAUSES, random)), deviation, random);
      float[] observations = new float[STEPS * width];
      float[] trueRewards = new float[STEPS];
      for (int t = 0; t < STEPS; t++) {
        steps[t][Shape.CAUSES] = spurious[t];
        trueRewards[t] = (float) rewards[t];
        for (int column = 0; column < width; column++) {
          observations[t * width + place[column]] = (float) steps[t][column];
        }
      }
      episodes.add(
          new RecordedEpisode(
              Integer.toString(episode),
              new Episode(Rows.of(width, observations), Rows.empty(STEPS)),
              trueRewards,
              null));
    }
    return new Dataset(Spaces.of(Spaces.numbered("obs_", width), new ActionSpace.None()), episodes);
  }

  /**
   * Returns the cause in which two clips' difference counts most: swapping it between them changes
   * the lead most.
   */
  String decisive(Clip first, Clip second, Seeds seeds) {
    int[] place = Sampling.permutation(width, seeds.random("columns"));
    ToDoubleFunction<Integer> lead =
        swapped -> mixed(first, second, place, swapped) - mixed(second, first, place, swapped);
    double sign = Math.signum(lead.applyAsDouble(-1));
    return "obs_"
        + place[
            IntStream.range(0, Shape.CAUSES)
                .boxed()
                .min(Comparator.comparingDouble(cause -> sign * lead.applyAsDouble(cause)))
                .orElseThrow()];
  }

  /** Returns a clip's true return with one cause taken from another. */
  private double mixed(Clip own, Clip other, int[] place, int swapped) {
    return IntStream.range(0, STEPS)
        .mapToDouble(
            t ->
                shape.reward(
                    IntStream.range(0, Shape.CAUSES)
                        .mapToDouble(
                            cause ->
                                (cause == swapped ? other : own)
                                    .episode()
                                    .observations()
                                    .row(t)[place[cause]])
                        .toArray()))
        .sum();
  }

  private static double[][] walk(int columns, RandomGenerator random) {
    double[][] steps = new double[STEPS][columns];
    for (int t = 0; t < STEPS; t++) {
      for (int column = 0; column < columns; column++) {
        steps[t][column] =
            t == 0
                ? random.nextGaussian()
                : PERSISTENCE * steps[t - 1][column]
                    + Math.sqrt(1 - PERSISTENCE * PERSISTENCE) * random.nextGaussian();
      }
    }
    return steps;
  }

  private double[] rewards(double[][] steps) {
    return Stream.of(steps).mapToDouble(shape::reward).toArray();
  }

  private double deviation(RandomGenerator random) {
    var moments = new RunningMoments(1);
    for (int draw = 0; draw < 2000; draw++) {
      moments.add(
          new float[] {
            (float)
                shape.reward(
                    DoubleStream.generate(random::nextGaussian).limit(Shape.CAUSES).toArray())
          },
          0);
    }
    return moments.deviation(0);
  }
}
