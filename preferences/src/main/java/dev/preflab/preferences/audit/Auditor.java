package dev.preflab.preferences.audit;

import dev.preflab.core.Progress;
import dev.preflab.core.Seeds;
import dev.preflab.preferences.clips.BradleyTerry;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.explanations.Explainer;
import dev.preflab.preferences.explanations.Posterior;
import dev.preflab.preferences.explanations.SearchSettings;
import dev.preflab.preferences.formula.FormulaReward;
import dev.preflab.preferences.loop.Recipe;
import dev.preflab.preferences.loop.TrainingSet;
import dev.preflab.preferences.model.InputEncoding;
import dev.preflab.preferences.model.RewardModel;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.LoggedReward;
import dev.preflab.rl.VideoColumns;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ForkJoinTask;
import java.util.function.IntConsumer;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Audits any reward, whatever method learned it. It uses no true reward. */
public final class Auditor {
  /** The answers fit "about as well" without an input when it is worth less than this many nats. */
  public static final double NEEDED_EVIDENCE = 3;

  /** Below this, the reward does not rely on an input at all. */
  private static final double LEAST_RELIANCE = 0.02;

  /** Where it cannot be seen whether a policy would go astray, this much reliance is suspect. */
  private static final double SUSPECT_RELIANCE = 0.1;

  /**
   * An input may lead a policy to a state that no episode reached when its lure, plus 0.2 of its
   * reliance, comes to this. Both numbers were fitted to rewards whose true returns were known.
   */
  private static final double LURE = 1;

  /** A rater is named when more than this share of their answers seems random. */
  private static final double CARELESS = 0.45;

  /**
   * Where lengths alone predict this share of the answers, the wish is to end or to last, and needs
   * no input.
   */
  private static final double NEARLY_ALL = 0.95;

  private static final int PHASES = 4;
  private static final int MOST_EXAMINED = 12;
  private static final int MOST_CURVES = 6;
  private static final int MOST_QUESTIONS = 9;
  private static final int QUESTIONS_PER_SUSPECT = 3;
  private static final int MOST_STAND_INS = 6;
  private static final int RIVAL_DRAWS = 16;
  private static final int SAMPLED_STEPS = 2000;

  /** Each input is tried on every sampled step, so wide data gets fewer steps. */
  private static final int MOST_EVALUATIONS = 200_000;

  private final RewardModel model;
  private final TrainingSet data;
  private final Steps steps;
  private final Sensitivity sensitivity;
  private final Posterior posterior;
  private final FormulaReward best;
  private final Optimisation optimisation;
  private final Map<BitSet, Posterior.Rival> rivals = new HashMap<>();

  private Auditor(RewardModel model, @Nullable Posterior found, TrainingSet data, Seeds seeds) {
    this.model = model;
    this.data = data;
    int count =
        Math.clamp(MOST_EVALUATIONS / InputEncoding.raw(data.spaces()).size(), 200, SAMPLED_STEPS);
    steps =
        model.evaluator().seesTime()
            ? Steps.sampleClips(data.spaces(), data.pool(), 10 * count, seeds.random("steps"))
            : Steps.sample(data.spaces(), data.pool(), count, seeds.random("steps"));
    sensitivity = new Sensitivity(model.evaluator(), steps);
    var explainer = new Explainer(SearchSettings.ALL, seeds.child("search"));
    posterior =
        found != null
            ? found
            : model instanceof FormulaReward formula
                ? explainer.explain(data, formula)
                : explainer.explain(data, Progress.NONE);
    best = without(new BitSet()).model();
    optimisation = new Optimisation(model, best, data, seeds.random("plans"));
  }

  /** An audit whose held-out answers are being predicted already, since that needs no reward. */
  public record Begun(TrainingSet data, Seeds seeds, ForkJoinTask<Optional<HeldOut>> heldOut) {
    /**
     * Audits a reward that was trained on these answers.
     *
     * @param found the search that the reward came from, if nothing else will use it; that spares
     *     another
     */
    public Audit finish(RewardModel model, @Nullable Posterior found, Progress progress) {
      IntConsumer done = phase -> progress.report("Audit", phase, PHASES);
      done.accept(0);
      Audit audit =
          data.spaces().holdsImages()
              ? ImageAuditor.audit(model, data, heldOut.join().orElse(null), seeds)
              : new Auditor(model, found, data, seeds).audit(heldOut, seeds.random("judges"), done);
      done.accept(PHASES);
      return audit;
    }
  }

  /** Takes the reward's method, which is trained again to predict held-out answers. */
  public static Begun begin(TrainingSet data, Recipe recipe, Seeds seeds) {
    return new Begun(
        data,
        seeds,
        ForkJoinTask.adapt(
                () -> Optional.ofNullable(HeldOut.of(recipe, data, seeds.child("folds"))))
            .fork());
  }

  private Audit audit(
      ForkJoinTask<Optional<HeldOut>> folds, RandomGenerator random, IntConsumer done) {
    done.accept(1);
    BitSet video = VideoColumns.among(data.spaces().observationNames());
    BitSet read = model instanceof FormulaReward formula ? columnsOf(formula) : null;
    double[] reliance =
        IntStream.range(0, steps.inputs())
            .mapToDouble(
                input ->
                    !video.get(input)
                            && (read == null || read.intersects(steps.encodedColumns(input)))
                        ? sensitivity.reliance(input)
                        : 0)
            .toArray();
    List<Integer> ranked =
        IntStream.range(0, reliance.length)
            .filter(input -> !video.get(input))
            .boxed()
            .sorted(Comparator.comparingDouble(i -> -reliance[i]))
            .toList();
    // A small reliance is worth a search only where it can be seen what it lures a policy to.
    List<Integer> examined =
        ranked.stream()
            .limit(MOST_EXAMINED)
            .filter(
                input ->
                    reliance[input] >= (showsLures() ? LEAST_RELIANCE : SUSPECT_RELIANCE)
                        && !steps.name(input).equals(LoggedReward.NAME))
            .toList();
    List<Integer> unneeded =
        examined.stream().filter(input -> without(input).deficit() < NEEDED_EVIDENCE).toList();
    done.accept(2);
    Set<List<String>> standIns = new LinkedHashSet<>();
    List<Audit.Feature> features = new ArrayList<>();
    List<Audit.Doubt> doubts = new ArrayList<>();
    for (int input : ranked) {
      List<String> group = unneeded.contains(input) ? standInsOf(input, unneeded) : List.of();
      boolean suspect =
          unneeded.contains(input) && misleads(input, reliance[input], !group.isEmpty());
      if (!group.isEmpty()) {
        standIns.add(group);
      }
      if (suspect && doubts.size() < MOST_QUESTIONS) {
        doubts.addAll(doubts(steps.name(input), model, without(input).model(), data.pool()));
      }
      features.add(
          new Audit.Feature(
              steps.name(input),
              reliance[input],
              suspect,
              examined.contains(input) ? without(input).deficit() : null,
              reliance[input] >= LEAST_RELIANCE && features.size() < MOST_CURVES
                  ? sensitivity.response(input, data.pool())
                  : List.of()));
    }
    if (!video.isEmpty()) {
      features.add(videoAsOneInput(video));
      features.sort(Comparator.comparingDouble(feature -> -feature.reliance()));
    }
    var rivalry =
        new Audit.Rivalry(
            doubts,
            List.copyOf(standIns),
            optimisation.exploits(posterior.rivals(RIVAL_DRAWS, random)),
            optimisation.planShare(),
            optimisation.share(best),
            optimisation.share(posterior.judges(random)),
            predictable(random),
            careless());
    done.accept(3);
    // A search among thousands of terms finds a few nats in pure noise, so those need held-out
    // answers too.
    double gain = posterior.gainOverChance();
    boolean fits = gain >= 3 * NEEDED_EVIDENCE;
    HeldOut heldOut = folds.join().orElse(null);
    return Audit.of(
        data,
        features,
        List.of(),
        heldOut,
        heldOut == null
            ? fits
            : (heldOut.beatsChance()
                    && (gain >= NEEDED_EVIDENCE || heldOut.accuracy() >= NEARLY_ALL))
                || (fits && !heldOut.mayMemorise()),
        rivalry);
  }

  private Audit.Feature videoAsOneInput(BitSet columns) {
    double reliance = sensitivity.jointReliance(columns.stream().toArray());
    double evidence = without(columns).deficit();
    return new Audit.Feature(
        "the video",
        reliance,
        reliance >= SUSPECT_RELIANCE && evidence < NEEDED_EVIDENCE,
        evidence,
        List.of());
  }

  private Posterior.Rival without(int input) {
    return without(posterior.withGroup(steps.encodedColumns(input)));
  }

  private Posterior.Rival without(BitSet columns) {
    return rivals.computeIfAbsent(columns, posterior::without);
  }

  private static BitSet columnsOf(FormulaReward formula) {
    var columns = new BitSet();
    formula.paid().forEach(feature -> feature.signal().columns().forEach(columns::set));
    return columns;
  }

  /**
   * Returns an input with those that take its place, if the answers need one of them; else nothing.
   */
  private List<String> standInsOf(int input, List<Integer> unneeded) {
    BitSet group = columnsOf(without(input).model());
    group.andNot(columnsOf(model instanceof FormulaReward formula ? formula : best));
    if (group.isEmpty()) {
      unneeded.forEach(other -> group.or(steps.encodedColumns(other)));
      group.and(columnsOf(best));
    }
    group.or(steps.encodedColumns(input));
    List<String> names =
        IntStream.range(0, steps.inputs())
            .filter(other -> group.intersects(steps.encodedColumns(other)))
            .mapToObj(steps::name)
            .toList();
    return names.size() > 1
            && names.size() <= MOST_STAND_INS
            && columnsOf(best).intersects(steps.encodedColumns(input))
            && without(group).deficit() >= NEEDED_EVIDENCE
        ? names
        : List.of();
  }

  /** Says whether an input that the answers do not need could lead a policy astray. */
  private boolean misleads(int input, double reliance, boolean standsIn) {
    return optimisation.shareWith(without(input).model()) < Verdict.SAFE_SHARE
        || (showsLures()
            ? sensitivity.lure(input, without(input).model().evaluator()) + 0.2 * reliance >= LURE
            : optimisation.planShare() == null && !standsIn);
  }

  private boolean showsLures() {
    return data.spaces().actions() instanceof ActionSpace.Discrete
        && optimisation.planShare() != null
        && steps.clips().isEmpty()
        && !best.evaluator().seesTime();
  }

  private double predictable(RandomGenerator random) {
    double[] returns = best.evaluator().returns(data.pool());
    // Clips that are worth the same are no test.
    double sure =
        random
            .ints(2000, 0, returns.length)
            .mapToDouble(clip -> Math.abs(returns[clip] - returns[random.nextInt(returns.length)]))
            .filter(lead -> lead > 1e-3)
            .map(BradleyTerry::probability)
            .average()
            .orElse(0.5);
    return sure - posterior.noise() * (sure - 0.5);
  }

  private List<Audit.Careless> careless() {
    return posterior.raterNoises().entrySet().stream()
        .filter(rater -> rater.getValue() > Math.max(CARELESS, posterior.noise() + CARELESS / 2))
        .map(rater -> new Audit.Careless(rater.getKey(), rater.getValue()))
        .toList();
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
