package dev.preflab.session.policy;

import dev.preflab.core.Progress;
import dev.preflab.core.Seeds;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.Environment;
import dev.preflab.rl.EpisodeRecorder;
import dev.preflab.rl.MatchedEnvironment;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.rl.ppo.Iteration;
import dev.preflab.rl.ppo.Policy;
import dev.preflab.rl.ppo.PolicyLearner;
import dev.preflab.rl.ppo.RewardSource;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * A policy with its learning curve, and its evaluation: episodes of the variant that it trained in,
 * taking the most likely action.
 *
 * @param stepsPerSecond of training alone, without start-up and evaluation
 */
public record TrainedPolicy(
    Policy policy, List<Iteration> curve, Dataset evaluation, double stepsPerSecond) {

  /** Trains in the given variant. The listener hears of every iteration. */
  public static TrainedPolicy train(
      PolicySpec spec,
      Environment.Factory variant,
      RewardSource rewards,
      Seeds seeds,
      BiConsumer<PolicyLearner, Iteration> listener) {
    List<Iteration> curve = new ArrayList<>();
    try (Environment environment = variant.open(spec.ppo().envs())) {
      PolicyLearner learner = spec.learner(environment, seeds);
      long start = System.nanoTime();
      while (learner.steps() < spec.steps()) {
        curve.add(learner.iterate(rewards));
        listener.accept(learner, curve.getLast());
      }
      double rate = learner.steps() / ((System.nanoTime() - start) / 1e9);
      return new TrainedPolicy(
          learner.policy(),
          curve,
          evaluate(
              variant,
              learner.policy(),
              TaskDefaults.of(spec.problem()).evaluationEpisodes(),
              seeds),
          rate);
    }
  }

  /** Trains in the test variant, from the policy stream of the spec's seed. */
  public static TrainedPolicy train(PolicySpec spec, RewardSource rewards, Progress progress) {
    return train(
        spec,
        spec.problem().test(),
        rewards,
        spec.seeds().child("policy"),
        (learner, _) ->
            progress.report("Policy", Math.min(learner.steps(), spec.steps()), spec.steps()));
  }

  /** Plays the evaluation episodes. */
  public static Dataset evaluate(
      Environment.Factory variant, Policy policy, int episodes, Seeds seeds) {
    return EpisodeRecorder.record(
        copies -> MatchedEnvironment.of(variant.open(copies), policy.spaces()),
        policy.mostLikely(),
        episodes,
        seeds.child("evaluation"));
  }

  public double meanReturn() {
    return evaluation.recorded().stream()
        .mapToDouble(RecordedEpisode::trueReturn)
        .average()
        .orElseThrow();
  }
}
