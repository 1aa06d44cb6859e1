package dev.preflab.rl.ppo;

import dev.preflab.core.Seeds;
import dev.preflab.nn.Matrix;
import dev.preflab.nn.Scaling;
import dev.preflab.rl.Environment;
import dev.preflab.rl.Transition;
import java.util.random.RandomGenerator;

/** Plays the current policy for an iteration's steps. Episodes go on across iterations. */
final class Collector {
  private final Environment environment;
  private final ActorCritic model;
  private final Transition outcome;
  private final Matrix inputs;
  private final float[] actions;

  Collector(Environment environment, ActorCritic model, Seeds seeds) {
    this.environment = environment;
    this.model = model;
    outcome = new Transition(environment.copies(), environment.spaces().observationSize());
    inputs = new Matrix(environment.copies(), environment.spaces().observationSize());
    actions = new float[environment.copies() * environment.spaces().actions().width()];
    environment.reset(seeds, outcome.observations());
  }

  /** Fills the rollout, and the samples' actions and log probabilities. */
  void collect(Scaling scaling, RandomGenerator random, Rollout rollout, Samples samples) {
    for (int first = 0; first < rollout.steps(); first += inputs.rows()) {
      storeObservations(rollout, first);
      choose(scaling, random, samples, first);
      environment.step(actions, outcome);
      store(rollout, first);
    }
    storeObservations(rollout, rollout.steps());
  }

  private void storeObservations(Rollout rollout, int first) {
    for (int copy = 0; copy < inputs.rows(); copy++) {
      rollout.observations().set(first + copy, outcome.observations(), copy * inputs.columns());
    }
  }

  private void choose(Scaling scaling, RandomGenerator random, Samples samples, int first) {
    inputs.setAll(outcome.observations());
    for (int copy = 0; copy < inputs.rows(); copy++) {
      Policy.prepare(scaling, inputs.data(), inputs.offset(copy));
    }
    ActionDistribution distribution = model.distribution();
    distribution.condition(model.actor().forward(model.trunk().forward(inputs)));
    int width = actions.length / inputs.rows();
    for (int copy = 0; copy < inputs.rows(); copy++) {
      distribution.sample(copy, random, actions, copy * width);
      samples.logProbabilities()[first + copy] =
          (float) distribution.logProbability(copy, actions, copy * width);
      System.arraycopy(actions, copy * width, samples.actions(), (first + copy) * width, width);
      distribution.bound(actions, copy * width);
    }
  }

  private void store(Rollout rollout, int first) {
    int size = inputs.columns();
    System.arraycopy(
        actions, 0, rollout.actions(), first * (actions.length / inputs.rows()), actions.length);
    for (int copy = 0; copy < inputs.rows(); copy++) {
      rollout.trueRewards()[first + copy] = outcome.rewards()[copy];
      rollout.terminated()[first + copy] = outcome.terminated()[copy];
      rollout.truncated()[first + copy] = outcome.truncated()[copy];
      if (outcome.ended(copy)) {
        rollout.finalObservations().set(first + copy, outcome.finalObservations(), copy * size);
      }
    }
  }
}
