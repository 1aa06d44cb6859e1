package dev.preflab.preferences.methods;

import dev.preflab.core.Settings;
import dev.preflab.preferences.loop.Recipe;
import dev.preflab.preferences.loop.Strategy;

/**
 * A user's own strategy, found by {@link java.util.ServiceLoader}. It becomes a method of that
 * name. One instance serves every run, on any thread.
 */
public interface StrategyPlugin extends Strategy {
  String name();

  default String description() {
    return getClass().getName();
  }

  /**
   * Returns the whole method: by default, this strategy with IMPEC's Bayesian network and rounds.
   * Override it to read keys of your own, or to bring another trainer.
   */
  default Recipe recipe(Settings settings) {
    return PaperMethods.bayesian(_ -> this).build(name(), settings);
  }
}
