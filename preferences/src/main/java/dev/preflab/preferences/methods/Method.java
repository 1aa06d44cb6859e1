package dev.preflab.preferences.methods;

import dev.preflab.core.Settings;
import dev.preflab.preferences.loop.Recipe;

/** A named way to learn a reward. It reads its own keys from the settings. */
public record Method(String name, String description, Builder builder) {
  /** Makes the recipe of the method with this name. */
  @FunctionalInterface
  public interface Builder {
    Recipe build(String name, Settings settings);
  }

  public Recipe recipe(Settings settings) {
    return builder.build(name, settings);
  }
}
