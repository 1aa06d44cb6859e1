package dev.preflab.experiments.policy;

import dev.preflab.core.Progress;
import dev.preflab.core.Seeds;
import dev.preflab.python.gym.Gym;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.Environment;
import dev.preflab.rl.EpisodeRecorder;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.rl.ppo.Iteration;
import dev.preflab.rl.ppo.Policy;
import dev.preflab.rl.ppo.Ppo;
import dev.preflab.rl.ppo.RewardSource;
import dev.preflab.storage.StoredFormat;
import dev.preflab.storage.Upgrades;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * A policy with its learning curve, and its evaluation: 100 episodes of the variant that it trained
 * in, taking the most likely action.
 *
 * @param stepsPerSecond of training alone, without start-up and evaluation
 */
public record TrainedPolicy(
    Policy policy, List<Iteration> curve, Dataset evaluation, double stepsPerSecond) {
  private static final int EVALUATION_EPISODES = 100;

  /** Games are long, and every picture of them is kept. */
  public static final int SCREEN_EPISODES = 10;

  private static final String FILE_NAME = "policy.json";
  private static final StoredFormat FORMAT =
      new StoredFormat("preflab-policy", 3, Upgrades::describePolicies);

  /** Trains in the given variant. The listener hears of every iteration. */
  public static TrainedPolicy train(
      PolicySpec spec,
      Environment.Factory variant,
      RewardSource rewards,
      Seeds seeds,
      BiConsumer<Ppo, Iteration> listener) {
    List<Iteration> curve = new ArrayList<>();
    try (Environment environment = variant.open(spec.ppo().envs())) {
      var ppo = new Ppo(spec.ppo(), environment, seeds);
      long start = System.nanoTime();
      while (ppo.steps() < spec.steps()) {
        curve.add(ppo.iterate(rewards));
        listener.accept(ppo, curve.getLast());
      }
      double rate = ppo.steps() / ((System.nanoTime() - start) / 1e9);
      return new TrainedPolicy(ppo.policy(), curve, evaluate(variant, ppo.policy(), seeds), rate);
    }
  }

  /** Trains in the test variant, from the policy stream of the spec's seed. */
  public static TrainedPolicy train(PolicySpec spec, RewardSource rewards, Progress progress) {
    return train(
        spec,
        spec.problem().test(),
        rewards,
        spec.seeds().child("policy"),
        (ppo, _) -> progress.report("Policy", Math.min(ppo.steps(), spec.steps()), spec.steps()));
  }

  /** Plays the evaluation episodes. */
  public static Dataset evaluate(Environment.Factory variant, Policy policy, Seeds seeds) {
    boolean slow = variant instanceof Gym && policy.spaces().holdsImages();
    return EpisodeRecorder.record(
        variant,
        policy.mostLikely(),
        slow ? SCREEN_EPISODES : EVALUATION_EPISODES,
        seeds.child("evaluation"));
  }

  public double meanReturn() {
    return evaluation.recorded().stream()
        .mapToDouble(RecordedEpisode::trueReturn)
        .average()
        .orElseThrow();
  }

  public void save(Path folder) {
    FORMAT.write(folder.resolve(FILE_NAME), policy, false);
  }

  /** Opens the policy in a run's folder. */
  public static Policy load(Path folder) {
    return FORMAT.read(folder.resolve(FILE_NAME), Policy.class);
  }
}
