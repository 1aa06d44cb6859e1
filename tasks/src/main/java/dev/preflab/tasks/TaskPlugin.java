package dev.preflab.tasks;

import dev.preflab.core.Settings;

/** A user's own task, found by {@link java.util.ServiceLoader}. */
public interface TaskPlugin {
  String name();

  default String description() {
    return getClass().getName();
  }

  /** Returns the environment with its defaults. It may read keys of its own. */
  Problem problem(Settings settings);
}
