package dev.preflab.app;

import picocli.CommandLine.Option;

/** The option that leaves out PPO on the learned reward. */
final class NoPolicyOption implements KeyOptions {
  @Option(names = "--no-policy", description = "Score a reward with the planner alone.")
  private boolean noPolicy;

  @Override
  public void addTo(Flags flags) {
    flags.set("train-policy", noPolicy ? false : null);
  }
}
