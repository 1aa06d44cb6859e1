package dev.preflab.api;

import dev.preflab.rl.Agent;
import dev.preflab.rl.Spaces;
import dev.preflab.rl.ppo.Policy;
import dev.preflab.session.folder.PolicyFile;
import dev.preflab.session.folder.RunFolder;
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

  /** Opens the policy in the folder of a command. */
  public static LearnedPolicy load(Path folder) {
    return new LearnedPolicy(PolicyFile.load(folder));
  }

  /** Writes it into a folder, in place of any other policy there. */
  public void save(Path folder) {
    OutputPaths.createParent(folder.resolve(RunFolder.POLICY));
    PolicyFile.save(policy, folder);
  }

  /** Returns the most likely action. A discrete one is a single number, its index. */
  public synchronized float[] act(float... observation) {
    Spaces spaces = policy.spaces();
    float[] action = new float[spaces.actions().width()];
    agent.act(StepTables.observations(spaces, observation).row(0), action);
    return action;
  }

  /** Writes it as one ONNX file, which replaces any other of that name. */
  public Export exportOnnx(Path file) {
    OutputPaths.createParent(file);
    PolicyOnnx.write(policy, file);
    return new Export(file, policy.spaces(), null);
  }

  Agent sampling(RandomGenerator random) {
    return policy.sampling(random);
  }

  Spaces spaces() {
    return policy.spaces();
  }
}
