package dev.preflab.app;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that names the task. */
final class TaskOption implements KeyOptions {
  @Option(
      names = "--task",
      paramLabel = "T",
      completionCandidates = Candidates.TaskNames.class,
      description = "The task; 'preflab tasks' lists them.")
  private @Nullable String task;

  @Override
  public void addTo(Flags flags) {
    flags.set("task", task);
  }
}
