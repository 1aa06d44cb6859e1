package dev.preflab.bench.runs;

import static dev.preflab.core.BadInputException.require;
import static java.util.Objects.requireNonNull;

import dev.preflab.bench.store.Store;
import dev.preflab.core.Progress;
import dev.preflab.core.Seeds;
import dev.preflab.core.Settings;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Agent;
import dev.preflab.rl.EpisodeRecorder;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.session.catalogue.Catalogue;
import dev.preflab.session.catalogue.Fingerprint;
import dev.preflab.session.online.OnlineLearning;
import dev.preflab.session.online.OnlineSpec;
import dev.preflab.session.online.Taught;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;

/** A suite's run of the command {@code teach}, with a simulated teacher and without a folder. */
public final class OnlineKind implements RunKind {

  @Override
  public String name() {
    return "online";
  }

  @Override
  public Trial resolve(Settings settings, Catalogue catalogue) {
    OnlineSpec spec = OnlineSpec.resolve(settings, catalogue);
    require(!spec.asksPeople(), "a suite needs a simulated teacher");
    return new Trial() {
      @Override
      public String code() {
        return Fingerprint.of(
            catalogue.taskCode(spec.policy().task()), catalogue.methodCode(spec.method()));
      }

      @Override
      public Outcome run(Store store) {
        long start = System.nanoTime();
        try (var learning = new OnlineLearning(spec, null, Progress.NONE)) {
          return measure(spec, learning.simulate(Progress.NONE), start);
        }
      }
    };
  }

  private static Outcome measure(OnlineSpec spec, Taught taught, long start) {
    Map<String, Double> metrics = new LinkedHashMap<>();
    metrics.put("queries", (double) taught.answers());
    metrics.put("wrong_answers", (double) requireNonNull(taught.wrongAnswers()));
    metrics.put("minutes", (System.nanoTime() - start) / 6e10);
    metrics.put("labelled_step_share", taught.labelledStepShare());
    if (spec.budget() == 0) {
      metrics.put("random_return", randomReturn(spec));
    }
    return Outcome.of(
        List.of(new Outcome.Score("policy_return", taught.policy().meanReturn(), null)),
        metrics,
        Map.of("True return while training", Outcome.Curve.ofTrueReturn(taught.policy().curve())));
  }

  /** Returns what uniformly random actions earn, from which the other returns are counted. */
  static double randomReturn(OnlineSpec spec) {
    Seeds seeds = spec.policy().seeds().child("random policy");
    return EpisodeRecorder.record(
            spec.policy().problem().test(),
            randomAgent(spec.policy().problem().spaces().actions(), seeds.random("actions")),
            spec.teach().evaluationEpisodes(),
            seeds)
        .recorded()
        .stream()
        .mapToDouble(RecordedEpisode::trueReturn)
        .average()
        .orElseThrow();
  }

  public static Agent randomAgent(ActionSpace space, RandomGenerator random) {
    return (_, actions) -> {
      for (int i = 0; i < actions.length; i++) {
        actions[i] =
            space instanceof ActionSpace.Continuous box
                ? uniform(box, i % box.width(), random)
                : random.nextInt(space.names().size());
      }
    };
  }

  private static float uniform(ActionSpace.Continuous box, int dimension, RandomGenerator random) {
    float low = box.low().get(dimension);
    float high = box.high().get(dimension);
    return Float.isFinite(high - low)
        ? low + (high - low) * random.nextFloat()
        : Math.clamp((float) random.nextGaussian(), low, high);
  }
}
