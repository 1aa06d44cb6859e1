package dev.preflab.app;

import dev.preflab.core.Names;
import dev.preflab.core.Settings;
import dev.preflab.experiments.catalogue.Catalogue;
import dev.preflab.preferences.teachers.TeacherPreset;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "tasks", description = "Lists the tasks, methods and teachers.")
final class TasksCommand implements Runnable {
  record Entry(String name, String description) {}

  record Listing(List<Entry> tasks, List<Entry> methods, List<Entry> teachers) {}

  @Mixin private PluginOption plugins;
  @Mixin private Output output;

  @Override
  public void run() {
    output.print(listing(new Settings(plugins.keys())), TasksCommand::text);
  }

  /** Returns what the command prints without options. */
  static String builtIn() {
    return text(listing(Settings.defaults()));
  }

  private static Listing listing(Settings settings) {
    Catalogue catalogue = Catalogue.of(settings);
    return new Listing(
        catalogue.tasks().stream().map(task -> new Entry(task.name(), task.description())).toList(),
        catalogue.methods().stream()
            .map(method -> new Entry(method.name(), method.description()))
            .toList(),
        Stream.of(TeacherPreset.values())
            .map(teacher -> new Entry(Names.kebab(teacher.name()), teacher.description()))
            .toList());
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

  private static String list(String title, List<Entry> entries) {
    return entries.stream()
        .map(entry -> "  " + Output.fields(entry.name(), entry.description()))
        .collect(Collectors.joining("\n", title + ":\n", ""));
  }
}
