package dev.preflab.preferences.methods;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.Settings;
import dev.preflab.preferences.loop.Pacing;
import dev.preflab.preferences.loop.Recipe;
import dev.preflab.preferences.loop.Strategy;
import dev.preflab.preferences.strategies.Impec;
import dev.preflab.preferences.training.NetworkSettings;
import dev.preflab.preferences.training.NetworkTrainer;
import java.util.function.Function;

/** The methods of the IMPEC paper, with the settings of its Appendices D and E. */
public final class PaperMethods {

  private PaperMethods() {}

  static Recipe baseline(String name, Settings settings) {
    NetworkSettings network = settings.section("reward", NetworkSettings.PAPER);
    return new Recipe(
        name,
        new Pacing(1, 0, epochs(settings)),
        Strategy.RANDOM,
        seeds -> NetworkTrainer.byEpoch(network, seeds));
  }

  static Recipe converged(String name, Settings settings) {
    NetworkSettings network = settings.section("reward", NetworkSettings.PAPER);
    return new Recipe(
        name,
        new Pacing(1, 0, 1),
        Strategy.RANDOM,
        seeds -> NetworkTrainer.converging(network, seeds));
  }

  static Method.Builder impec(boolean active, boolean derives) {
    return bayesian(
        settings -> {
          int size =
              settings.get(
                  "impec.chain-size", 30, "Episodes that a chain holds before a new one starts.");
          require(size >= 2, "impec.chain-size must be at least 2");
          return new Impec(size, active, derives);
        });
  }

  /** Returns the paper's active method with any strategy: a Bayesian network, and 15 rounds. */
  public static Method.Builder bayesian(Function<Settings, Strategy> strategy) {
    return (name, settings) -> {
      NetworkSettings network = settings.section("reward", NetworkSettings.PAPER);
      ActiveSettings active = settings.section("active", ActiveSettings.PAPER);
      return new Recipe(
          name,
          new Pacing(active.randomShare(), active.rounds(), epochs(settings) - active.rounds()),
          strategy.apply(settings),
          seeds -> NetworkTrainer.bayesian(network, active.samples(), seeds));
    };
  }

  private static int epochs(Settings settings) {
    return settings.get("reward.epochs", 20, "Passes over the preferences.");
  }
}
