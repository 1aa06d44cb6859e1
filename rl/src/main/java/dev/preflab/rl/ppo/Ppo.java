package dev.preflab.rl.ppo;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.Seeds;
import dev.preflab.nn.Adam;
import dev.preflab.nn.Matrix;
import dev.preflab.nn.Parameter;
import dev.preflab.nn.RunningMoments;
import dev.preflab.nn.Scaling;
import dev.preflab.rl.ActionScale;
import dev.preflab.rl.Environment;
import dev.preflab.rl.Spaces;
import dev.preflab.rl.StepReward;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Trains a policy one iteration at a time. The caller owns the environment, and closes it. */
public final class Ppo implements PolicyLearner {
  /**
   * All that was learned between two iterations. Of the episodes in progress it holds only each
   * copy's return so far, so training goes on exactly if the environment's reset restores them.
   */
  public record State(
      long iterations,
      List<float[]> parameters,
      Adam.State adam,
      RunningMoments.State observations,
      RunningMoments.State returns,
      double[] trueReturnsSoFar,
      double[] discountedReturnsSoFar,
      ActionScale actionScale) {}

  private final PpoSettings settings;
  private final Spaces spaces;
  private final ActionScale actionScale;
  private final Seeds seeds;
  private final ActorCritic model;
  private final Collector collector;
  private final Advantages advantages;
  private final PpoUpdate update;
  private final Rollout rollout;
  private final Samples samples;
  private final float[] rewards;
  private final ReturnTracker trueReturns;
  private final ReturnTracker discountedReturns;
  private final RunningMoments observationMoments;
  private final RunningMoments returnMoments;
  private long iterations;
  private RewardSource reward = RewardSource.TRUE;

  public Ppo(PpoSettings settings, Environment environment, Seeds seeds) {
    this(settings, environment, seeds, null);
  }

  /** Goes on from a saved state, if given. */
  public Ppo(PpoSettings settings, Environment environment, Seeds seeds, @Nullable State saved) {
    require(environment.copies() == settings.envs(), "the environment must have ppo.envs copies");
    this.settings = settings;
    this.spaces = environment.spaces();
    this.seeds = seeds;
    int steps = settings.stepsPerIteration();
    iterations = saved == null ? 0 : saved.iterations();
    actionScale = saved == null ? ActionScale.of(spaces.actions()) : saved.actionScale();
    model = ActorCritic.create(spaces, actionScale, settings, seeds.random("weights"));
    collector = new Collector(environment, model, seeds.child("environment").child(iterations));
    advantages = new Advantages(model, settings, spaces.observationSize());

    rollout = new Rollout(spaces, settings.envs(), steps);
    samples = new Samples(spaces, steps);
    update = new PpoUpdate(model, settings, spaces, samples);
    rewards = new float[steps];
    trueReturns = new ReturnTracker(settings.envs(), 1);
    discountedReturns = new ReturnTracker(settings.envs(), settings.gamma());
    observationMoments =
        saved == null
            ? new RunningMoments(spaces.observationNames().size())
            : new RunningMoments(saved.observations());
    returnMoments = saved == null ? new RunningMoments(1) : new RunningMoments(saved.returns());
    if (saved != null) {
      List<Parameter> parameters = model.parameters();
      for (int i = 0; i < parameters.size(); i++) {
        Matrix values = parameters.get(i).values();
        require(
            values.rows() * values.columns() == saved.parameters().get(i).length,
            "the saved policy was trained on other observations or actions");
        values.setAll(saved.parameters().get(i));
      }
      update.adam().restore(saved.adam());
      trueReturns.restore(saved.trueReturnsSoFar());
      discountedReturns.restore(saved.discountedReturnsSoFar());
    }
  }

  @Override
  public void learnFrom(StepReward learned) {
    reward = RewardSource.of(learned);
  }

  @Override
  public void slowTo(double share) {
    update.adam().slowTo(share);
  }

  @Override
  public Iteration iterate() {
    return iterate(reward);
  }

  /** Collects an iteration's steps, has the source reward them, and updates the policy. */
  Iteration iterate(RewardSource source) {
    Seeds own = seeds.child(iterations);
    collector.collect(scaling(), own.random("actions"), rollout, samples);
    source.fill(rollout, rewards);
    if (settings.scaleRewards()) {
      scaleRewards();
    }
    // The scaling holds still from collection to update, once there is one at all.
    if (iterations == 0) {
      observe();
    }
    double explained = advantages.estimate(rollout, scaling(), rewards, samples);
    Losses losses = update.run(own.random("minibatches"));
    if (iterations++ > 0) {
      observe();
    }
    var ended = new RunningMoments(1);
    trueReturns.add(rollout, rollout.trueRewards(), true, ended);
    double n = losses.samples;
    return new Iteration(
        steps(),
        ended.count() == 0 ? null : ended.mean(0),
        losses.policy / n,
        losses.value / n,
        losses.entropy / n,
        losses.kl / n,
        losses.clipped / n,
        explained);
  }

  private void scaleRewards() {
    discountedReturns.add(rollout, rewards, false, returnMoments);
    double deviation = returnMoments.deviation(0);
    for (int step = 0; deviation > 0 && step < rewards.length; step++) {
      rewards[step] = (float) (rewards[step] / deviation);
    }
  }

  private void observe() {
    float[] row = new float[spaces.observationNames().size()];
    for (int step = 0; step < rollout.steps() && !spaces.holdsImages(); step++) {
      rollout.observations().copyRow(step, row, 0);
      observationMoments.add(row, 0);
    }
  }

  private Scaling scaling() {
    return spaces.holdsImages()
        ? Scaling.uniform(spaces.observationSize(), Policy.PIXEL_FACTOR)
        : observationMoments.scaling();
  }

  @Override
  public long steps() {
    return iterations * settings.stepsPerIteration();
  }

  @Override
  public Policy policy() {
    return model.snapshot(spaces, scaling(), actionScale);
  }

  public State state() {
    return new State(
        iterations,
        model.parameters().stream().map(parameter -> parameter.values().toArray()).toList(),
        update.adam().state(),
        observationMoments.state(),
        returnMoments.state(),
        trueReturns.soFar(),
        discountedReturns.soFar(),
        actionScale);
  }
}
