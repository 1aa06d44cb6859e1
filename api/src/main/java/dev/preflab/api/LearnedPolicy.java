package dev.preflab.api;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.rl.Agent;
import dev.preflab.rl.Spaces;
import dev.preflab.rl.ppo.Policy;
import dev.preflab.storage.onnx.PolicyOnnx;
import dev.preflab.storage.writers.OutputPaths;
import java.nio.file.Path;
import java.util.random.RandomGenerator;

/** A trained policy, which any thread may call. */
public final class LearnedPolicy {
  private final Policy policy;
  private final Agent agent;

  LearnedPolicy(Policy policy) {
    this.policy = policy;
    agent = policy.mostLikely();
  }

  /** Returns the most likely action. A discrete one is a single number, its index. */
  public synchronized float[] act(float... observation) {
    Spaces spaces = policy.spaces();
    float[] action = new float[spaces.actions().width()];
    agent.act(StepTables.observations(spaces, observation).row(0), action);
    return action;
  }

  /** Writes it as one ONNX file, which replaces any other of that name. */
  public void exportOnnx(Path file) {
    OutputPaths.createParent(file);
    PolicyOnnx.write(policy, file);
  }

  Agent sampling(RandomGenerator random) {
    return policy.sampling(random);
  }

  Spaces spaces() {
    return policy.spaces();
  }
}
