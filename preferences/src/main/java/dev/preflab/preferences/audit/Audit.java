package dev.preflab.preferences.audit;

import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Feedback;
import dev.preflab.preferences.loop.TrainingSet;
import dev.preflab.preferences.probes.Exploit;
import dev.preflab.rl.Episode;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What an audit found.
 *
 * @param features every input, from the most relied on to the least
 * @param regions of an image, row by row; none for a vector
 * @param heldOut null when there are too few answers to hold any out
 * @param explained whether the inputs explain the answers better than chance
 * @param decisive the comparisons that the answers imply, but for ties
 * @param demonstrated whether there are demonstrations
 * @param endingUnseen whether episodes can terminate, though no answer shows one that does
 */
public record Audit(
    List<Feature> features,
    List<Region> regions,
    @Nullable HeldOut heldOut,
    boolean explained,
    int decisive,
    boolean demonstrated,
    boolean endingUnseen,
    Rivalry rivalry) {
  /**
   * How the reward fares against the other explanations of its answers. Each share is what choosing
   * by the reward earns of the best, counted from random behaviour.
   *
   * @param questions pairs whose answers would settle whether a suspect input matters
   * @param standIns groups of inputs, of which the answers need some but cannot tell which
   * @param planShare of plans in a world made from the logs, judged by the best explanation; null
   *     without such a world
   * @param likelyShare of plans or of logged clips, whichever is lower, judged by the best
   *     explanation
   * @param doubtfulShare the same, on average over the explanations that are still plausible
   * @param predictable the share of answers about random pairs that the best explanation expects to
   *     predict
   */
  public record Rivalry(
      List<Doubt> questions,
      List<List<String>> standIns,
      List<Exploit> exploits,
      @Nullable Double planShare,
      double likelyShare,
      double doubtfulShare,
      double predictable,
      List<Careless> careless) {}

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

  /** A rater of whose answers this share seems to be random, far more than of the others'. */
  public record Careless(String rater, double randomShare) {}

  /** A point of a response curve. */
  public record Point(double value, double reward) {}

  /**
   * The reward prefers the first clip; the best explanation without the input prefers the second.
   */
  public record Doubt(String feature, Clip first, Clip second) {}

  public List<Feature> suspects() {
    return features.stream().filter(Feature::suspect).toList();
  }

  static Audit of(
      TrainingSet data,
      List<Feature> features,
      List<Region> regions,
      @Nullable HeldOut heldOut,
      boolean explained,
      Rivalry rivalry) {
    Predicate<Clip> terminates = clip -> clip.ending() == Episode.End.TERMINATED;
    return new Audit(
        features,
        regions,
        heldOut,
        explained,
        (int) data.comparisons().stream().filter(answer -> !answer.isTie()).count(),
        data.feedback().stream().anyMatch(Feedback.Demonstration.class::isInstance),
        data.pool().stream().anyMatch(terminates) && data.labelled().stream().noneMatch(terminates),
        rivalry);
  }
}
