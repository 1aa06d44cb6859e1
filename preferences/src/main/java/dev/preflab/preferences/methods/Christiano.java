package dev.preflab.preferences.methods;

import dev.preflab.core.Settings;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.loop.Pacing;
import dev.preflab.preferences.loop.Recipe;
import dev.preflab.preferences.strategies.HighestVariance;
import dev.preflab.preferences.training.EnsembleSettings;
import dev.preflab.preferences.training.EnsembleTrainer;
import dev.preflab.preferences.training.NetworkSettings;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** The method of "Deep reinforcement learning from human preferences" (Christiano et al., 2017). */
public final class Christiano {
  /** The width and the rater's noise are the paper's; it gives no optimiser for the reward. */
  static final NetworkSettings NETWORK = new NetworkSettings(64, 1e-3, 1e-4, 32, 0.1);

  /** On a fixed dataset: a quarter of the questions at random, and the rest in rounds. */
  private static final Pacing PACING = new Pacing(0.25, 15, 2);

  private Christiano() {}

  static Recipe recipe(String name, Settings settings) {
    return recipe(
        name,
        settings.section("reward", NETWORK),
        settings.section("christiano", EnsembleSettings.PAPER),
        null);
  }

  /** Returns the paper's ablation that fits the clips' true returns, once it is given those. */
  public static Function<ToDoubleFunction<Clip>, Recipe> regression(
      String name, Settings settings) {
    NetworkSettings network = settings.section("reward", NETWORK);
    EnsembleSettings ensemble = settings.section("christiano", EnsembleSettings.PAPER);
    return trueReturn -> recipe(name, network, ensemble, trueReturn);
  }

  private static Recipe recipe(
      String name,
      NetworkSettings network,
      EnsembleSettings ensemble,
      @Nullable ToDoubleFunction<Clip> trueReturn) {
    return new Recipe(
        name,
        PACING,
        new HighestVariance(ensemble.candidates()),
        seeds -> new EnsembleTrainer(network, ensemble, trueReturn, seeds));
  }
}
