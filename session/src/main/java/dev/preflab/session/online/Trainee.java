package dev.preflab.session.online;

import static dev.preflab.core.BadInputException.require;
import static java.util.Objects.requireNonNull;

import dev.preflab.core.Seeds;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.rl.Agent;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.Environment;
import dev.preflab.rl.MatchedEnvironment;
import dev.preflab.rl.Spaces;
import dev.preflab.rl.StepReward;
import dev.preflab.rl.Transition;
import dev.preflab.rl.offpolicy.Sac;
import dev.preflab.rl.ppo.Iteration;
import dev.preflab.rl.ppo.Policy;
import dev.preflab.rl.ppo.PolicyLearner;
import dev.preflab.rl.ppo.Ppo;
import dev.preflab.session.policy.TrainedPolicy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The policy's side of a run: its learner, and the clips that it leaves. */
final class Trainee implements AutoCloseable {
  /** This share of the steps goes to exploring, before the first question. */
  private static final double EXPLORED_SHARE = 0.04;

  private static final int MOST_UNTRAINED_STEPS = 40_000;
  private static final int MOST_CURIOUS_STEPS = 10_000;
  private static final int MAX_CURVE_POINTS = 1000;

  /**
   * All that a checkpoint needs to go on exactly.
   *
   * @param untrainedSteps those that were played before the learner began
   * @param tape null on the true reward, where each copy goes on with a new episode
   */
  record State(
      long untrainedSteps,
      Ppo.@Nullable State ppo,
      @Nullable OffPolicy sac,
      ReplayableEpisodes.@Nullable Tape tape,
      List<Iteration> curve) {}

  /** The soft actor-critic's state, with the number of files that its replayed episodes fill. */
  record OffPolicy(Sac.State learned, int files, List<ReplayArchive.Stored> inProgress) {}

  private final OnlineSpec spec;
  private final ClipOrigins origins;
  private final Spaces spaces;
  private final Seeds seeds;
  private final ClipCutter cutter;
  private final Environment environment;
  private final PolicyLearner learner;
  private final @Nullable ReplayArchive archive;
  private final List<Clip> explored = new ArrayList<>();
  private final long untrainedSteps;
  private List<Iteration> curve;
  private long stepsTimed;
  private long nanosTimed;

  /** Starts a run, whose first clips are then ready, or goes on from a saved state. */
  Trainee(
      OnlineSpec spec,
      ClipOrigins origins,
      @Nullable Checkpoint checkpoint,
      @Nullable Path folder) {
    this.spec = spec;
    this.origins = origins;
    State saved = checkpoint == null ? null : checkpoint.trainee();
    Spaces declared = spec.policy().problem().spaces();
    spaces =
        checkpoint == null
            ? declared
            : Objects.requireNonNullElse(checkpoint.spaces(), declared.withoutOrigins());
    seeds = spec.policy().seeds().child("policy");
    archive =
        folder == null
            ? null
            : new ReplayArchive(
                folder, saved == null || saved.sac() == null ? 0 : saved.sac().files());
    cutter = cutter(spec, spaces, origins);
    Environment inner = open(spec, spaces);
    environment =
        spec.budget() == 0
            ? inner
            : new ReplayableEpisodes(
                inner, spec.horizon(), cutter, saved == null ? null : saved.tape());
    curve = new ArrayList<>(saved == null ? List.of() : saved.curve());
    try {
      untrainedSteps =
          saved != null
              ? saved.untrainedSteps()
              : spec.budget() > 0 && spec.policy().sac() == null
                  ? playUntrained(spec, environment, seeds)
                  : 0;
      learner = saved == null ? spec.policy().learner(environment, seeds) : restore(saved);
      if (saved != null) {
        // Replaying the episodes in progress has cut their clips a second time.
        cutter.take();
      } else if (spec.budget() > 0 && learner.replays()) {
        explore();
      }
    } catch (RuntimeException e) {
      inner.close();
      throw e;
    }
  }

  private PolicyLearner restore(State saved) {
    require(
        saved.tape() == null
            || saved.tape().actions()[0].length >= saved.tape().steps() * spaces.actions().width(),
        spec.policy().task()
            + " has other actions than when the run began; undo that, or choose another --out");
    OffPolicy sac = saved.sac();
    return sac == null
        ? new Ppo(spec.policy().ppo(), environment, seeds, saved.ppo())
        : new Sac(
            requireNonNull(spec.policy().sac()),
            environment,
            seeds,
            sac.learned,
            requireNonNull(archive).read(),
            saved.tape() == null
                ? List.of()
                : sac.inProgress.stream().map(ReplayArchive.Stored::restored).toList());
  }

  /** A learner that replays its steps loses nothing by seeking new states first. */
  private void explore() {
    learnFrom((steps, rewards) -> Arrays.fill(rewards, 0, steps.count(), 0));
    while (explored.size() < 2
        || steps() < Math.min(MOST_CURIOUS_STEPS, 2 * EXPLORED_SHARE * spec.policy().steps())) {
      if (!explored.isEmpty()) {
        learnFrom(new Novelty(explored, seeds.child("novelty").child(steps()).random()));
      }
      train();
      explored.addAll(cutter.take());
    }
  }

  private static Environment open(OnlineSpec spec, Spaces spaces) {
    return MatchedEnvironment.of(
        spec.policy().problem().test().open(spec.policy().copies()), spaces);
  }

  private static ClipCutter cutter(OnlineSpec spec, Spaces spaces, ClipOrigins origins) {
    return new ClipCutter(
        spaces, spec.policy().copies(), spec.teach().clipLength(), spec.teach().pool(), origins);
  }

  private static long playUntrained(OnlineSpec spec, Environment episodes, Seeds seeds) {
    Agent agent =
        spec.policy().learner(episodes, seeds).policy().sampling(seeds.random("untrained actions"));
    double wanted = Math.min(MOST_UNTRAINED_STEPS, EXPLORED_SHARE * spec.policy().steps());
    long each = Math.max(2L * spec.teach().clipLength(), (long) wanted / episodes.copies());
    play(agent, episodes, each, seeds.child("untrained"));
    return each * episodes.copies();
  }

  private static void play(Agent agent, Environment environment, long steps, Seeds seeds) {
    var outcome = new Transition(environment.copies(), environment.spaces().observationSize());
    float[] actions = new float[environment.copies() * environment.spaces().actions().width()];
    environment.reset(seeds, outcome.observations());
    for (long step = 0; step < steps; step++) {
      agent.act(outcome.observations(), actions);
      environment.step(actions, outcome);
    }
  }

  /** Returns a few clips of the policy as it is, and leaves the training's own episodes alone. */
  List<Clip> playApart() {
    ClipCutter own = cutter(spec, spaces, origins);
    try (var apart = new ReplayableEpisodes(open(spec, spaces), spec.horizon(), own, null)) {
      Seeds now = seeds.child("apart").child(steps());
      play(
          learner.policy().sampling(now.random("actions")),
          apart,
          4L * spec.teach().clipLength(),
          now);
    }
    return own.take();
  }

  Spaces spaces() {
    return spaces;
  }

  int stepsPerIteration() {
    return spec.policy().stepsPerIteration();
  }

  void learnFrom(StepReward reward) {
    learner.learnFrom(reward);
  }

  void startAgain() {
    learner.startAgain();
  }

  void slowTo(double share) {
    learner.slowTo(share);
  }

  /** Trains for one iteration. */
  void train() {
    long start = System.nanoTime();
    curve.add(learner.iterate());
    nanosTimed += System.nanoTime() - start;
    stepsTimed += spec.policy().stepsPerIteration();
    if (curve.size() > MAX_CURVE_POINTS) {
      curve = thinned(curve);
    }
  }

  /** Keeps one iteration from each even stretch of steps: one in which episodes ended, if any. */
  private static List<Iteration> thinned(List<Iteration> curve) {
    long stretch = Math.ceilDiv(curve.getLast().steps(), MAX_CURVE_POINTS / 2);
    Map<Long, Iteration> kept = new TreeMap<>();
    curve.forEach(
        point ->
            kept.merge(
                point.steps() / stretch,
                point,
                (old, next) -> old.trueReturn() == null ? next : old));
    return new ArrayList<>(kept.values());
  }

  /** Returns a sample of the clips that were played since the last call. */
  List<Clip> newClips() {
    List<Clip> clips = Stream.concat(explored.stream(), cutter.take().stream()).toList();
    explored.clear();
    return clips;
  }

  /** Returns the environment steps of the whole run. */
  long steps() {
    return untrainedSteps + learner.steps();
  }

  double stepsPerSecond() {
    return stepsTimed * 1e9 / Math.max(1, nanosTimed);
  }

  boolean hasBeenRewarded() {
    return !(environment instanceof ReplayableEpisodes episodes) || episodes.hasRewarded();
  }

  State state() {
    return new State(
        untrainedSteps,
        learner instanceof Ppo ppo ? ppo.state() : null,
        learner instanceof Sac sac
            ? new OffPolicy(
                sac.state(),
                requireNonNull(archive).keep(sac.episodes()),
                sac.episodesInProgress().stream().map(ReplayArchive.Stored::of).toList())
            : null,
        environment instanceof ReplayableEpisodes episodes ? episodes.tape() : null,
        List.copyOf(curve));
  }

  /** Evaluates the policy on the unchanged environment. */
  TrainedPolicy evaluate() {
    Policy policy = learner.policy();
    Dataset played =
        TrainedPolicy.evaluate(
            spec.policy().problem().test(), policy, spec.teach().evaluationEpisodes(), seeds);
    return new TrainedPolicy(policy, List.copyOf(curve), played, stepsPerSecond());
  }

  @Override
  public void close() {
    environment.close();
  }
}
