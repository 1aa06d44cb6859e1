package dev.preflab.preferences.teachers;

import dev.preflab.preferences.clips.Answer;
import dev.preflab.preferences.loop.Question;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;

/**
 * How a simulated teacher words what it thinks of some clips, in the kinds of question other than
 * pairs.
 */
public final class Judgement {
  private static final int STARS = 5;

  /** The stars divide the returns evenly, but for this share at each end. */
  private static final double OUTLYING = 0.025;

  /** The share of the clips that count as successes. */
  private static final double SUCCESSES = 0.3;

  private Judgement() {}

  /**
   * Returns the answer about clips of these returns.
   *
   * @param seen the returns of the clips that set its standards, from the lowest
   * @param randomShare of the answers, which are as if about any of those
   */
  public static Answer of(
      Question.Kind kind,
      double[] returns,
      double[] seen,
      double randomShare,
      RandomGenerator random) {
    double[] felt =
        random.nextDouble() < randomShare
            ? DoubleStream.of(returns).map(_ -> seen[random.nextInt(seen.length)]).toArray()
            : returns;
    double low = seen[(int) (OUTLYING * seen.length)];
    double high = seen[(int) ((1 - OUTLYING) * seen.length)];

    return switch (kind) {
      case RATINGS ->
          new Answer.Score(
              high > low
                  ? Math.clamp(Math.ceil(STARS * (felt[0] - low) / (high - low)), 1, STARS)
                  : 1);
      case SUCCESS -> new Answer.Score(succeeds(felt[0], seen) ? 1 : 0);
      case RANKINGS, PAIRS ->
          new Answer.Ranks(
              DoubleStream.of(felt)
                  .mapToObj(
                      own -> 1 + (int) DoubleStream.of(felt).filter(other -> other > own).count())
                  .toList());
    };
  }

  /** Of returns that are 1 or 0, the ones succeed, however few they are. */
  public static boolean succeeds(double value, double[] seen) {
    return value >= seen[(int) ((1 - SUCCESSES) * seen.length)] && value > seen[0];
  }
}
