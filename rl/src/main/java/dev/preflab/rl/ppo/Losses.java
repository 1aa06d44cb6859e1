package dev.preflab.rl.ppo;

/** Sums of PPO's losses and diagnostics over the samples of an update. */
final class Losses {
  int samples;
  double policy;
  double value;
  double entropy;
  double kl;
  double clipped;
}
