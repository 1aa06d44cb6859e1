package dev.preflab.app;

import dev.preflab.api.Listing;
import dev.preflab.api.Preflab;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "tasks", description = "Lists the tasks, methods and teachers.")
final class TasksCommand implements Runnable {

  @Mixin private PluginOption plugins;
  @Mixin private Output output;

  @Override
  public void run() {
    output.print(
        Preflab.withDefaults().set("plugins", plugins.keys().getOrDefault("plugins", "")).listing(),
        TasksCommand::text);
  }

  /** Returns what the command prints without options. */
  static String builtIn() {
    return text(Preflab.withDefaults().listing());
  }

  private static String text(Listing all) {
    return String.join(
        "\n\n",
        list("Tasks", all.tasks()),
        list("Methods", all.methods()),
        list("Teachers", all.teachers()),
        "In Python: the tasks gym:ID and gym:FILE.py:NAME, and the methods py:FILE.py:NAME.\n"
            + "With teach: the teacher human, and the methods true-reward and regression.");
  }

  private static String list(String title, List<Listing.Entry> entries) {
    return entries.stream()
        .map(entry -> "  " + Output.fields(entry.name(), entry.description()))
        .collect(Collectors.joining("\n", title + ":\n", ""));
  }
}
