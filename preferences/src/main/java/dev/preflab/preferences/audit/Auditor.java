package dev.preflab.preferences.audit;

import dev.preflab.core.Seeds;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.explanations.Explainer;
import dev.preflab.preferences.explanations.Posterior;
import dev.preflab.preferences.explanations.SearchSettings;
import dev.preflab.preferences.formula.FormulaReward;
import dev.preflab.preferences.loop.Recipe;
import dev.preflab.preferences.loop.TrainingSet;
import dev.preflab.preferences.model.InputEncoding;
import dev.preflab.preferences.model.RewardEvaluator;
import dev.preflab.preferences.model.RewardModel;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Audits any reward, whatever method learned it. It uses no true reward. */
public final class Auditor {
  /** Below this, the reward does not rely on an input at all. */
  private static final double LEAST_RELIANCE = 0.02;

  /** Where it cannot be seen whether a policy would go astray, this much reliance is suspect. */
  private static final double SUSPECT_RELIANCE = 0.1;

  /**
   * An input may lead a policy to a state that no episode reached when its lure, plus 0.2 of its
   * reliance, comes to this. Both numbers were fitted to rewards whose true returns were known.
   */
  private static final double LURE = 1;

  /** The answers fit "about as well" without an input when it is worth less than this many nats. */
  public static final double NEEDED_EVIDENCE = 3;

  private static final int MOST_EXAMINED = 12;
  private static final int MOST_CURVES = 6;
  private static final int MOST_QUESTIONS = 9;
  private static final int QUESTIONS_PER_SUSPECT = 3;
  private static final int SAMPLED_STEPS = 2000;

  /** Each input is tried on every sampled step, so wide data gets fewer steps. */
  private static final int MOST_EVALUATIONS = 200_000;

  private Auditor() {}

  /**
   * Audits a reward against the answers that it was trained on.
   *
   * @param recipe its method, which is trained again to predict held-out answers; null skips that
   */
  public static Audit audit(
      RewardModel model, TrainingSet data, @Nullable Recipe recipe, Seeds seeds) {
    HeldOut heldOut = recipe == null ? null : HeldOut.of(recipe, data, seeds.child("folds"));
    if (data.spaces().holdsImages()) {
      return ImageAuditor.audit(model, data, heldOut, seeds);
    }
    int count =
        Math.clamp(MOST_EVALUATIONS / InputEncoding.raw(data.spaces()).size(), 200, SAMPLED_STEPS);
    boolean seesTime = model.evaluator().seesTime();
    Steps steps =
        seesTime
            ? Steps.sampleClips(data.spaces(), data.pool(), 10 * count, seeds.random("steps"))
            : Steps.sample(data.spaces(), data.pool(), count, seeds.random("steps"));
    var sensitivity = new Sensitivity(model.evaluator(), steps);
    double[] reliance =
        IntStream.range(0, steps.inputs())
            .mapToDouble(
                input ->
                    reads(model, steps.encodedColumns(input)) ? sensitivity.reliance(input) : 0)
            .toArray();
    Posterior posterior = new Explainer(SearchSettings.ALL, seeds.child("search")).explain(data);

    RewardEvaluator best = posterior.without(new BitSet()).model().evaluator();
    LoggedWorld world =
        seesTime || best.seesTime()
            ? null
            : LoggedWorld.of(data.spaces(), data.pool(), seeds.random("world")).orElse(null);
    double[] judge = world == null ? new double[0] : world.rewards(best);
    Double earned =
        world == null ? null : world.shareEarned(world.rewards(model.evaluator()), judge);

    List<Audit.Feature> features = new ArrayList<>();
    List<Audit.Doubt> doubts = new ArrayList<>();
    for (int input :
        IntStream.range(0, reliance.length)
            .boxed()
            .sorted(Comparator.comparingDouble(i -> -reliance[i]))
            .toList()) {
      boolean relied = features.size() < MOST_EXAMINED && reliance[input] >= LEAST_RELIANCE;
      // A small reliance is worth a search only where plans can show what it does.
      Posterior.Rival rival =
          relied && (world != null || reliance[input] >= SUSPECT_RELIANCE)
              ? posterior.without(steps.encodedColumns(input))
              : null;
      boolean suspect =
          rival != null
              && rival.deficit() < NEEDED_EVIDENCE
              && (world == null
                  || Audit.isAstray(earned)
                  || world.lure(model.evaluator(), input, judge) + 0.2 * reliance[input] >= LURE);
      if (rival != null && suspect && doubts.size() < MOST_QUESTIONS) {
        doubts.addAll(doubts(steps.name(input), model, rival.model(), data.pool()));
      }
      features.add(
          new Audit.Feature(
              steps.name(input),
              reliance[input],
              suspect,
              rival == null ? null : rival.deficit(),
              relied && features.size() < MOST_CURVES
                  ? sensitivity.response(input, data.pool())
                  : List.of()));
    }
    boolean fits = posterior.gainOverChance() >= NEEDED_EVIDENCE;
    return new Audit(
        features,
        List.of(),
        doubts,
        heldOut,
        earned,
        heldOut == null ? fits : heldOut.beatsChance() || (fits && !heldOut.mayMemorise()));
  }

  private static boolean reads(RewardModel model, BitSet columns) {
    return !(model instanceof FormulaReward formula)
        || formula.paid().stream()
            .flatMapToInt(feature -> feature.signal().columns())
            .anyMatch(columns::get);
  }

  /** Returns the pairs that the two rewards order most firmly the opposite way, each clip once. */
  private static List<Audit.Doubt> doubts(
      String feature, RewardModel model, RewardModel rival, List<Clip> clips) {
    double[] own = standardised(model.evaluator().returns(clips));
    double[] other = standardised(rival.evaluator().returns(clips));
    List<Audit.Doubt> doubts = new ArrayList<>();
    boolean[] used = new boolean[own.length];
    while (doubts.size() < QUESTIONS_PER_SUSPECT) {
      int first = -1;
      int second = -1;
      double firmest = 0;
      for (int i = 0; i < own.length; i++) {
        for (int j = 0; j < own.length; j++) {
          // A rival that calls it a tie disagrees too.
          double firmness =
              Math.min(own[i] - own[j], other[j] - other[i] + 0.01 * (own[i] - own[j]));
          if (firmness > firmest && !used[i] && !used[j]) {
            first = i;
            second = j;
            firmest = firmness;
          }
        }
      }
      if (first < 0) {
        break;
      }
      used[first] = true;
      used[second] = true;
      doubts.add(new Audit.Doubt(feature, clips.get(first), clips.get(second)));
    }
    return doubts;
  }

  private static double[] standardised(double[] values) {
    double mean = DoubleStream.of(values).average().orElse(0);
    double deviation =
        Math.sqrt(
            DoubleStream.of(values)
                .map(value -> (value - mean) * (value - mean))
                .average()
                .orElse(0));
    return DoubleStream.of(values)
        .map(value -> (value - mean) / Math.max(deviation, 1e-12))
        .toArray();
  }
}
