package dev.preflab.tasks;

import dev.preflab.core.Settings;
import java.util.function.Function;

/** A named environment. It reads its own keys from the settings. */
public record Task(String name, String description, Function<Settings, Problem> builder) {
  public Problem problem(Settings settings) {
    return builder.apply(settings);
  }
}
