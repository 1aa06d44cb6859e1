package dev.preflab.session.policy;

import dev.preflab.core.Progress;
import dev.preflab.core.Seeds;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.Environment;
import dev.preflab.rl.EpisodeRecorder;
import dev.preflab.rl.MatchedEnvironment;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.rl.RememberingEnvironment;
import dev.preflab.rl.StepReward;
import dev.preflab.rl.ppo.Iteration;
import dev.preflab.rl.ppo.Policy;
import dev.preflab.rl.ppo.PolicyLearner;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A policy with its learning curve, and its evaluation: episodes of the variant that it trained in,
 * taking the most likely action.
 *
 * @param stepsPerSecond of training alone, without start-up and evaluation
 */
public record TrainedPolicy(
    Policy policy, List<Iteration> curve, Dataset evaluation, double stepsPerSecond) {

  /**
   * Trains in the given variant, on its own reward unless one is given. The listener hears of every
   * iteration.
   */
  public static TrainedPolicy train(
      PolicySpec spec,
      Environment.Factory variant,
      @Nullable StepReward reward,
      Seeds seeds,
      BiConsumer<PolicyLearner, Iteration> listener) {
    List<Iteration> curve = new ArrayList<>();
    try (Environment environment = variant.open(spec.copies())) {
      PolicyLearner learner = spec.learner(environment, seeds);
      if (reward != null) {
        learner.learnFrom(reward);
      }
      long start = System.nanoTime();
      while (learner.steps() < spec.steps()) {
        curve.add(learner.iterate());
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

  /**
   * Trains in the test variant, from the policy stream of the spec's seed. The policy sees whatever
   * the reward remembers.
   */
  public static TrainedPolicy train(
      PolicySpec spec, @Nullable StepReward reward, Progress progress) {
    Environment.Factory test = spec.problem().test();
    return train(
        spec,
        reward == null || reward.memory() == 0
            ? test
            : copies -> new RememberingEnvironment(test.open(copies), reward),
        reward == null || reward.memory() == 0
            ? reward
            : RememberingEnvironment.overlooking(reward, spec.problem().spaces().observationSize()),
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
