package dev.preflab.bench.runs;

import static dev.preflab.core.BadInputException.require;
import static java.util.Objects.requireNonNull;

import dev.preflab.bench.store.Key;
import dev.preflab.bench.store.Store;
import dev.preflab.core.Progress;
import dev.preflab.core.Settings;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.session.catalogue.Catalogue;
import dev.preflab.session.catalogue.Fingerprint;
import dev.preflab.session.offline.OfflineRun;
import dev.preflab.session.offline.RunScores;
import dev.preflab.session.offline.RunSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The run of the command {@code run}, on a dataset that all methods share. */
public final class OfflineKind implements RunKind {

  private final SharedDatasets datasets = new SharedDatasets();

  private final boolean audits;

  /** Makes the kind "audit", which also checks the audit against the planner, or "offline". */
  public OfflineKind(boolean audits) {
    this.audits = audits;
  }

  @Override
  public String name() {
    return audits ? "audit" : "offline";
  }

  @Override
  public Trial resolve(Settings settings, Catalogue catalogue) {
    RunSpec spec = RunSpec.resolve(settings, catalogue);
    require(
        spec.trainsPolicy() || spec.policy().problem().grid() != null,
        spec.policy().task() + " has no planner, so without a policy there is nothing to score");
    Key expert = SharedDatasets.expertKey(spec, settings, catalogue);
    return new Trial() {
      @Override
      public String code() {
        return Fingerprint.of(
            catalogue.taskCode(spec.policy().task()), catalogue.methodCode(spec.recipe().name()));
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
    List<Preference> preferences = run.session().trainingSet().comparisons();
    Map<String, Double> metrics = new LinkedHashMap<>();
    metrics.put("queries", (double) found.queries());
    metrics.put("wrong_answers", (double) found.wrongAnswers());
    metrics.put("preferences", (double) found.preferences());
    metrics.put("wrong_preferences", (double) run.teacher().countWrong(preferences));
    if (found.lavaSteps() != null) {
      metrics.put("lava_steps", found.lavaSteps());
    }
    if (audits) {
      require(
          found.plannerReturn() != null, "the kind audit needs a grid task, which has a planner");
      metrics.putAll(
          Trust.measure(
              run.reward().audit(Map.of("method", found.method())),
              requireNonNull(found.plannerReturn()) / requireNonNull(found.optimalReturn())));
    }
    metrics.put("true_reward_return", drawn.trueRewardReturn());
    Map<String, Outcome.Curve> curves =
        run.policy() == null
            ? Map.of()
            : Map.of(
                "True return while PPO trains", Outcome.Curve.ofTrueReturn(run.policy().curve()));
    return new Outcome(scores, metrics, curves, graph(preferences));
  }

  private static List<int[]> graph(List<Preference> preferences) {
    Map<Clip, Integer> numbers = new HashMap<>();
    Preference.clipsOf(preferences).forEach(clip -> numbers.put(clip, numbers.size()));
    return preferences.stream()
        .map(p -> Stream.of(p.first(), p.second()).mapToInt(numbers::get).toArray())
        .toList();
  }
}
