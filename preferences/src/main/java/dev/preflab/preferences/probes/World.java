package dev.preflab.preferences.probes;

import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.model.RewardEvaluator;
import java.util.List;
import java.util.random.RandomGenerator;

/** What an agent could do, as far as the logged steps show it. */
interface World {
  /**
   * Returns for each start, in a fixed order, what was tried from it in search of a high return.
   */
  List<List<Clip>> explore(RewardEvaluator reward, RandomGenerator random);

  /** Returns what random actions do from each start. */
  List<Clip> wander(RandomGenerator random);

  /** Says whether its clips could have been recorded: their columns agree with each other. */
  boolean isFaithful();
}
