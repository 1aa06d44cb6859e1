package dev.preflab.experiments.bench.runs;

import static dev.preflab.core.BadInputException.require;
import static java.util.Objects.requireNonNull;

import dev.preflab.core.Progress;
import dev.preflab.core.Sampling;
import dev.preflab.core.Seeds;
import dev.preflab.core.Settings;
import dev.preflab.experiments.bench.store.Key;
import dev.preflab.experiments.bench.store.Store;
import dev.preflab.experiments.catalogue.Catalogue;
import dev.preflab.experiments.catalogue.Fingerprint;
import dev.preflab.experiments.offline.Expert;
import dev.preflab.experiments.offline.OfflineRun;
import dev.preflab.experiments.offline.RunScores;
import dev.preflab.experiments.offline.RunSpec;
import dev.preflab.experiments.offline.SnapshotDataset;
import dev.preflab.experiments.policy.TrainedPolicy;
import dev.preflab.nn.Network;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.preferences.loop.Learner;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.Episode;
import dev.preflab.rl.ppo.Ppo;
import dev.preflab.tasks.Problem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The run of the command {@code run}, on a dataset that all methods share. */
public final class OfflineKind implements RunKind {
  private static final String CODE =
      Fingerprint.of(
          Fingerprint.ofModules(Network.class, Ppo.class, Problem.class, Learner.class),
          Fingerprint.ofPackages(OfflineKind.class),
          Fingerprint.ofClasses(
              Seeds.class,
              Sampling.class,
              TrainedPolicy.class,
              Expert.class,
              SnapshotDataset.class,
              OfflineRun.class));

  private final SharedDatasets datasets = new SharedDatasets();

  private final String name;
  private final Function<OfflineRun, Map<String, Double>> moreMetrics;

  public OfflineKind() {
    this("offline", _ -> Map.of());
  }

  /** Makes a kind that measures more of the same run. */
  OfflineKind(String name, Function<OfflineRun, Map<String, Double>> moreMetrics) {
    this.name = name;
    this.moreMetrics = moreMetrics;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Trial resolve(Settings settings, Catalogue catalogue) {
    RunSpec spec = RunSpec.resolve(settings, catalogue::task, catalogue::method);
    require(
        spec.trainsPolicy() || spec.policy().problem().grid() != null,
        spec.policy().task() + " has no planner, so without a policy there is nothing to score");
    Key expert = SharedDatasets.expertKey(spec, settings, catalogue);
    return new Trial() {
      @Override
      public String code() {
        return Fingerprint.of(
            CODE,
            name,
            catalogue.taskCode(spec.policy().task()),
            catalogue.methodCode(spec.recipe().name()));
      }

      @Override
      public Optional<Key> preparation() {
        return Optional.of(expert);
      }

      @Override
      public void prepare(Store store) {
        SharedDatasets.expert(spec, expert, store);
      }

      @Override
      public Outcome run(Store store) {
        SharedDatasets.Drawn drawn = datasets.dataset(spec, expert, store);
        return measure(OfflineRun.execute(spec, drawn.dataset(), Progress.NONE), drawn);
      }
    };
  }

  private Outcome measure(OfflineRun run, SharedDatasets.Drawn drawn) {
    RunScores found = run.scores();
    List<Outcome.Score> scores = new ArrayList<>();
    if (found.policyReturn() != null) {
      scores.add(new Outcome.Score("policy_return", found.policyReturn(), found.optimalReturn()));
    }
    if (found.plannerReturn() != null) {
      scores.add(new Outcome.Score("planner_return", found.plannerReturn(), found.optimalReturn()));
    }
    List<Preference> preferences = run.learner().trainingSet().preferences();
    Map<String, Double> metrics = new LinkedHashMap<>();
    metrics.put("queries", (double) found.queries());
    metrics.put("wrong_answers", (double) found.wrongAnswers());
    metrics.put("preferences", (double) found.preferences());
    metrics.put("wrong_preferences", (double) countWrong(preferences, drawn.dataset()));
    if (found.lavaSteps() != null) {
      metrics.put("lava_steps", found.lavaSteps());
    }
    metrics.putAll(moreMetrics.apply(run));
    metrics.put("true_reward_return", drawn.trueRewardReturn());
    Map<String, Outcome.Curve> curves =
        run.policy() == null
            ? Map.of()
            : Map.of(
                "True return while PPO trains", Outcome.Curve.ofTrueReturn(run.policy().curve()));
    return new Outcome(scores, metrics, curves, graph(preferences));
  }

  /** Counts the preferences, derived ones included, for the clip with the lower true return. */
  private static long countWrong(List<Preference> preferences, Dataset dataset) {
    Map<Episode, float[]> rewards = dataset.trueRewards();
    ToDoubleFunction<Clip> trueReturn =
        clip -> {
          float[] steps = requireNonNull(rewards.get(clip.episode()));
          return IntStream.range(clip.start(), clip.end()).mapToDouble(t -> steps[t]).sum();
        };
    return preferences.stream()
        .filter(
            p ->
                (p.target() - 0.5)
                        * (trueReturn.applyAsDouble(p.first())
                            - trueReturn.applyAsDouble(p.second()))
                    < 0)
        .count();
  }

  private static List<int[]> graph(List<Preference> preferences) {
    Map<Clip, Integer> numbers = new HashMap<>();
    Preference.clipsOf(preferences).forEach(clip -> numbers.put(clip, numbers.size()));
    return preferences.stream()
        .map(p -> Stream.of(p.first(), p.second()).mapToInt(numbers::get).toArray())
        .toList();
  }
}
