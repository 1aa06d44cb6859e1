package dev.preflab.preferences.audit;

import dev.preflab.preferences.clips.Clip;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an audit found.
 *
 * @param features every input, from the most relied on to the least
 * @param regions of an image, row by row; none for a vector
 * @param questions pairs whose answers would settle whether a suspect input matters
 * @param heldOut null when there are too few answers to hold any out
 * @param planShare what a plan for the reward on the logged transitions earns, as a share of the
 *     best, judged by the best explanation of the answers; null where states do not recur
 * @param explained whether the inputs explain the answers better than chance
 */
public record Audit(
    List<Feature> features,
    List<Region> regions,
    List<Doubt> questions,
    @Nullable HeldOut heldOut,
    @Nullable Double planShare,
    boolean explained) {
  /**
   * One input of the reward.
   *
   * @param reliance from 0 (unused) to 1 (nothing else matters)
   * @param suspect the reward relies on it enough to matter, yet the answers fit about as well
   *     without it
   * @param evidence the nats by which the best explanation of the answers falls without it; null
   *     where the reliance is too small to ask
   * @param response the mean reward, or for a reward that sees time a clip's mean return, against
   *     its value; only for the inputs relied on most
   */
  public record Feature(
      String name,
      double reliance,
      boolean suspect,
      @Nullable Double evidence,
      List<Point> response) {}

  /** Part of an image, up to but without {@code bottom} and {@code right}. */
  public record Region(int top, int bottom, int left, int right, double reliance) {
    Region withReliance(double measured) {
      return new Region(top, bottom, left, right, measured);
    }

    String name() {
      return "rows %d-%d, columns %d-%d".formatted(top, bottom - 1, left, right - 1);
    }
  }

  /** A point of a response curve. */
  public record Point(double value, double reward) {}

  /**
   * The reward prefers the first clip; the best explanation without the input prefers the second.
   */
  public record Doubt(String feature, Clip first, Clip second) {}

  static boolean isAstray(@Nullable Double planShare) {
    return planShare != null && planShare < 0.7;
  }

  public List<Feature> suspects() {
    return features.stream().filter(Feature::suspect).toList();
  }
}
