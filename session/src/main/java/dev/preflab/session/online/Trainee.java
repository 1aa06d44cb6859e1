package dev.preflab.session.online;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.Seeds;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.rl.Agent;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.Environment;
import dev.preflab.rl.MatchedEnvironment;
import dev.preflab.rl.Spaces;
import dev.preflab.rl.Transition;
import dev.preflab.rl.ppo.Iteration;
import dev.preflab.rl.ppo.Policy;
import dev.preflab.rl.ppo.Ppo;
import dev.preflab.rl.ppo.PpoSettings;
import dev.preflab.rl.ppo.RewardSource;
import dev.preflab.session.policy.TrainedPolicy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The policy's side of a run: PPO on episodes of a fixed length, and the clips that it leaves. */
final class Trainee implements AutoCloseable {
  /** The untrained policy plays this share of the steps, which count against them. */
  private static final double UNTRAINED_SHARE = 0.04;

  private static final int MAX_UNTRAINED_STEPS = 40_000;
  private static final int MAX_CURVE_POINTS = 1000;

  /** All that a checkpoint needs to go on exactly. */
  record State(
      long untrainedSteps, Ppo.State ppo, FixedLengthEpisodes.Tape tape, List<Iteration> curve) {}

  private final OnlineSpec spec;
  private final ClipOrigins origins;
  private final Spaces spaces;
  private final Seeds seeds;
  private final ClipCutter cutter;
  private final FixedLengthEpisodes episodes;
  private final Ppo ppo;
  private final long untrainedSteps;
  private List<Iteration> curve;
  private long stepsTimed;
  private long nanosTimed;

  /** Starts a run, whose first clips are then ready, or goes on from a saved state. */
  Trainee(OnlineSpec spec, ClipOrigins origins, @Nullable Checkpoint checkpoint) {
    this.spec = spec;
    this.origins = origins;
    State saved = checkpoint == null ? null : checkpoint.trainee();
    Spaces declared = spec.policy().problem().spaces();
    spaces =
        checkpoint == null
            ? declared
            : Objects.requireNonNullElse(checkpoint.spaces(), declared.withoutOrigins());
    PpoSettings settings = spec.policy().ppo();
    TeachSettings teach = spec.teach();
    seeds = spec.policy().seeds().child("policy");
    Environment inner = open(spec, spaces);
    try {
      cutter = cutter(spec, spaces, origins);
      episodes =
          new FixedLengthEpisodes(
              inner,
              spec.horizon(),
              teach.endPenalty(),
              cutter,
              saved == null ? null : saved.tape());
      if (saved == null) {
        untrainedSteps = spec.budget() == 0 ? 0 : playUntrained(spec, episodes, seeds);
        ppo = new Ppo(settings, episodes, seeds);
        curve = new ArrayList<>();
      } else {
        require(
            saved.ppo().observations().mean().length == inner.spaces().observationNames().size()
                && saved.tape().actions()[0].length
                    == spec.horizon() * inner.spaces().actions().width(),
            spec.policy().task()
                + " has other spaces or another time limit than when the run began; undo that, or choose another --out");
        untrainedSteps = saved.untrainedSteps();
        ppo = new Ppo(settings, episodes, seeds, saved.ppo());
        curve = new ArrayList<>(saved.curve());
        // Replaying the episodes in progress has cut their clips a second time.
        cutter.take();
      }
    } catch (RuntimeException e) {
      inner.close();
      throw e;
    }
  }

  private static Environment open(OnlineSpec spec, Spaces spaces) {
    return MatchedEnvironment.of(
        spec.policy().problem().test().open(spec.policy().ppo().envs()), spaces);
  }

  private static ClipCutter cutter(OnlineSpec spec, Spaces spaces, ClipOrigins origins) {
    return new ClipCutter(
        spaces,
        spec.policy().ppo().envs(),
        spec.teach().clipLength(),
        spec.horizon(),
        spec.teach().pool(),
        origins);
  }

  private static long playUntrained(OnlineSpec spec, FixedLengthEpisodes episodes, Seeds seeds) {
    Agent agent =
        spec.policy().learner(episodes, seeds).policy().sampling(seeds.random("untrained actions"));
    double wanted = Math.min(MAX_UNTRAINED_STEPS, UNTRAINED_SHARE * spec.policy().steps());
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
    try (var apart =
        new FixedLengthEpisodes(
            open(spec, spaces), spec.horizon(), spec.teach().endPenalty(), own, null)) {
      Seeds now = seeds.child("apart").child(steps());
      play(
          ppo.policy().sampling(now.random("actions")), apart, 4L * spec.teach().clipLength(), now);
    }
    return own.take();
  }

  Spaces spaces() {
    return spaces;
  }

  int stepsPerIteration() {
    return spec.policy().ppo().stepsPerIteration();
  }

  /** Trains for one iteration of PPO. */
  void train(RewardSource reward) {
    long start = System.nanoTime();
    curve.add(ppo.iterate(reward));
    nanosTimed += System.nanoTime() - start;
    stepsTimed += spec.policy().ppo().stepsPerIteration();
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
    return cutter.take();
  }

  /** Returns the environment steps of the whole run. */
  long steps() {
    return untrainedSteps + ppo.steps();
  }

  double stepsPerSecond() {
    return stepsTimed * 1e9 / Math.max(1, nanosTimed);
  }

  boolean hasBeenRewarded() {
    return episodes.hasRewarded();
  }

  State state() {
    return new State(untrainedSteps, ppo.state(), episodes.tape(), List.copyOf(curve));
  }

  /** Evaluates the policy on the unchanged environment. */
  TrainedPolicy evaluate() {
    Policy policy = ppo.policy();
    Dataset played =
        TrainedPolicy.evaluate(
            spec.policy().problem().test(), policy, spec.teach().evaluationEpisodes(), seeds);
    return new TrainedPolicy(policy, List.copyOf(curve), played, stepsPerSecond());
  }

  @Override
  public void close() {
    episodes.close();
  }
}
