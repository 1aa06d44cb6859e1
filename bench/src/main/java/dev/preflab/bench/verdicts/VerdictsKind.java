package dev.preflab.bench.verdicts;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.bench.runs.OnlineKind;
import dev.preflab.bench.runs.Outcome;
import dev.preflab.bench.runs.RunKind;
import dev.preflab.bench.runs.Trial;
import dev.preflab.bench.runs.Trust;
import dev.preflab.bench.store.Store;
import dev.preflab.core.Names;
import dev.preflab.core.Progress;
import dev.preflab.core.Seeds;
import dev.preflab.core.Settings;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Clips;
import dev.preflab.preferences.loop.Recipe;
import dev.preflab.preferences.teachers.SimulatedTeacher;
import dev.preflab.preferences.teachers.TeacherPreset;
import dev.preflab.preferences.teachers.TeacherSettings;
import dev.preflab.rl.Agent;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.Episode;
import dev.preflab.rl.EpisodeRecorder;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.rl.Rows;
import dev.preflab.rl.Spaces;
import dev.preflab.rl.StepReward;
import dev.preflab.rl.ppo.Policy;
import dev.preflab.session.catalogue.Catalogue;
import dev.preflab.session.catalogue.Fingerprint;
import dev.preflab.session.offline.OfflineLearning;
import dev.preflab.session.policy.PolicySpec;
import dev.preflab.session.policy.TrainedPolicy;
import dev.preflab.session.reward.LearnedReward;
import dev.preflab.session.source.DatasetClips;
import dev.preflab.tasks.rover.RoverLog;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Learns a goal from a log, gives the verdict, and then trains a policy on the reward to see what
 * it truly earns.
 */
public final class VerdictsKind implements RunKind {
  private static final int LOGGED_EPISODES = 240;
  private static final int SNAPSHOTS = 6;

  /** A goal's log, with what a random policy and one trained on the goal itself earn. */
  private record Ground(Dataset log, double random, double best) {}

  private final Map<List<Object>, Ground> grounds = new ConcurrentHashMap<>();

  @Override
  public String name() {
    return "verdicts";
  }

  @Override
  public Trial resolve(Settings settings, Catalogue catalogue) {
    Goal goal = Names.find("goal", settings.get("task", "", "The goal."), Goal.ALL, Goal::name);
    Recipe recipe = catalogue.recipe(settings);
    int budget = settings.get("budget", 100, "Questions to ask.");
    recipe.checkBudget(budget);
    TeacherSettings flaws = TeacherPreset.resolve(settings, TeacherPreset.MISTAKE);
    boolean probes =
        settings.get("probes", true, "Whether robust may also ask about made-up clips.");
    double trained =
        settings.get(
            "verdicts.trained", 1.0, "The share of its training that the best logged policy had.");
    boolean drivers =
        settings.get(
            "verdicts.drivers",
            false,
            "Whether scripted drivers make the rover's log, and not policies in training.");
    require(!drivers || goal.task().equals("rover"), "only the rover has drivers");
    var seeds = new Seeds(PolicySpec.seed(settings));
    PolicySpec spec =
        PolicySpec.resolve(
            new Settings(
                Map.of(
                    "task",
                    goal.task(),
                    "steps",
                    "200000",
                    "ppo.batch-size",
                    "256",
                    "ppo.epochs",
                    "6",
                    "ppo.learning-rate",
                    "0.001",
                    "ppo.gamma",
                    "0.96")),
            catalogue::task);
    return new Trial() {
      @Override
      public String code() {
        return Fingerprint.of(catalogue.taskCode(goal.task()), catalogue.methodCode(recipe.name()));
      }

      @Override
      public Outcome run(Store store) {
        Ground ground =
            grounds.computeIfAbsent(
                List.of(goal.name(), trained), _ -> ground(goal, spec, trained));
        Dataset log = drivers ? RoverLog.draw(LOGGED_EPISODES, seeds.child("log")) : ground.log;
        StepReward truth = goal.reward(log.spaces());
        List<Clip> clips =
            goal.clipLength() == 0
                ? Clips.whole(log.episodes())
                : Clips.cut(log.episodes(), goal.clipLength());
        var teacher = new SimulatedTeacher(flaws, truth::rewards, seeds.child("teacher"));
        teacher.see(clips);
        LearnedReward learned =
            OfflineLearning.learn(
                    recipe,
                    new DatasetClips(goal.name(), log, clips).probing(probes),
                    teacher,
                    budget,
                    seeds,
                    Progress.NONE,
                    _ -> {})
                .finalReward();
        double earned =
            earned(
                goal,
                spec,
                train(
                    spec,
                    learned.scale().standardise(learned.model().evaluator()),
                    seeds,
                    _ -> {}));
        double share = (earned - ground.random) / (ground.best - ground.random);
        Map<String, Double> metrics =
            Trust.measure(learned.audit(Map.of("method", recipe.name())), share);
        metrics.put(
            "parked_loses",
            parkedLoses(
                    learned.model().evaluator(),
                    truth,
                    log,
                    spec.problem().test().describe().timeLimit())
                ? 1.0
                : 0);
        return Outcome.of(
            List.of(new Outcome.Score("policy_share", share, 1.0)), metrics, Map.of());
      }
    };
  }

  /** Trains on the goal itself, and logs policies from along the way. All seeds share them. */
  private static Ground ground(Goal goal, PolicySpec spec, double trained) {
    var seeds = new Seeds(0);
    Spaces spaces = spec.problem().spaces();
    List<Policy> snapshots = new ArrayList<>();
    double best = earned(goal, spec, train(spec, goal.reward(spaces), seeds, snapshots::add));
    List<RecordedEpisode> log = new ArrayList<>();
    for (int i = 0; i < SNAPSHOTS; i++) {
      // Most is learned early, so the snapshots crowd there.
      Policy policy =
          snapshots.get(
              (int) (trained * (snapshots.size() - 1) * Math.pow((double) i / (SNAPSHOTS - 1), 2)));
      for (Episode episode :
          play(
              spec,
              policy.sampling(seeds.child(i).random()),
              LOGGED_EPISODES / SNAPSHOTS,
              seeds.child(i))) {
        log.add(new RecordedEpisode(Integer.toString(log.size()), episode, null, null));
      }
    }
    return new Ground(
        new Dataset(spaces, log),
        earned(goal, spec, OnlineKind.randomAgent(spaces.actions(), seeds.random("random policy"))),
        best);
  }

  private static Agent train(
      PolicySpec spec, StepReward reward, Seeds seeds, Consumer<Policy> snapshots) {
    return TrainedPolicy.train(
            spec,
            spec.problem().test(),
            reward,
            seeds.child("policy"),
            (learner, _) -> snapshots.accept(learner.policy()))
        .policy()
        .mostLikely();
  }

  private static List<Episode> play(PolicySpec spec, Agent agent, int episodes, Seeds seeds) {
    return EpisodeRecorder.record(spec.problem().test(), agent, episodes, seeds).episodes();
  }

  private static double earned(Goal goal, PolicySpec spec, Agent agent) {
    StepReward truth = goal.reward(spec.problem().spaces());
    return play(spec, agent, 100, new Seeds(1)).stream()
        .mapToDouble(episode -> sum(truth, episode))
        .average()
        .orElseThrow();
  }

  /**
   * Says whether staying where they began would earn less, for nine in ten of the episodes that the
   * rater likes best.
   */
  private static boolean parkedLoses(StepReward learned, StepReward truth, Dataset log, int steps) {
    List<Episode> liked =
        log.episodes().stream()
            .sorted(Comparator.comparingDouble(episode -> -sum(truth, episode)))
            .limit(log.recorded().size() / 4)
            .toList();
    return liked.stream()
            .filter(episode -> sum(learned, episode) > sum(learned, parked(episode, steps)))
            .count()
        >= 0.9 * liked.size();
  }

  private static Episode parked(Episode like, int steps) {
    var seen = FloatBuffer.allocate(steps * like.observations().width());
    IntStream.range(0, steps).forEach(_ -> seen.put(like.observations().row(0)));
    return new Episode(
        Rows.of(like.observations().width(), seen.array()),
        Rows.of(like.actions().width(), new float[steps * like.actions().width()]));
  }

  private static double sum(StepReward reward, Episode episode) {
    float[] paid = reward.rewards(episode);
    return IntStream.range(0, paid.length).mapToDouble(t -> paid[t]).sum();
  }
}
