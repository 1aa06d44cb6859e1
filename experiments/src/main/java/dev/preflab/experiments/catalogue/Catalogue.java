package dev.preflab.experiments.catalogue;

import dev.preflab.core.Names;
import dev.preflab.core.Settings;
import dev.preflab.preferences.methods.Method;
import dev.preflab.preferences.methods.Methods;
import dev.preflab.python.child.Interpreter;
import dev.preflab.python.gym.Gym;
import dev.preflab.python.method.PythonMethod;
import dev.preflab.tasks.Task;
import dev.preflab.tasks.Tasks;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Every task and method that a user can name: the built-in ones, those of plug-in jars, and those
 * in Python.
 */
public final class Catalogue {
  /** The key that lists the jars, so that a run's stored settings find them again. */
  public static final String PLUGINS = "plugins";

  private final Plugins plugins;

  private Catalogue(Plugins plugins) {
    this.plugins = plugins;
  }

  /** Reads the key {@code plugins}, and loads its jars. */
  public static Catalogue of(Settings settings) {
    String jars =
        settings.get(PLUGINS, "", "Jars with strategies or tasks, joined as in a class path.");
    return new Catalogue(
        jars.isEmpty()
            ? Plugins.NONE
            : Plugins.load(Stream.of(jars.split(File.pathSeparator)).map(Path::of).toList()));
  }

  public List<Task> tasks() {
    return Stream.concat(Tasks.all().stream(), plugins.tasks().stream()).toList();
  }

  public List<Method> methods() {
    return Stream.concat(Methods.all().stream(), plugins.methods().stream()).toList();
  }

  public List<Method> pluginMethods() {
    return plugins.methods();
  }

  public Task task(String name) {
    return name.startsWith(Gym.PREFIX)
        ? GymTasks.named(name)
        : Names.find("task", name, tasks(), Task::name);
  }

  public Method method(String name) {
    return name.startsWith(PythonMethod.PREFIX)
        ? PythonMethod.named(name)
        : Names.find("method", name, methods(), Method::name);
  }

  /** Returns the fingerprint of the user's code behind a task; empty for a built-in one. */
  public String taskCode(String name) {
    if (name.startsWith(Gym.PREFIX)) {
      return GymTasks.code(name);
    }
    return plugins.tasks().stream().anyMatch(task -> task.name().equals(name))
        ? plugins.code()
        : "";
  }

  /** Returns the fingerprint of the user's code behind a method; empty for a built-in one. */
  public String methodCode(String name) {
    if (name.startsWith(PythonMethod.PREFIX)) {
      return Fingerprint.of(
          Fingerprint.ofPackages(PythonMethod.class),
          Fingerprint.of(Interpreter.source("methods")),
          PythonMethod.sources(name).stream().map(Fingerprint::of).toList().toString());
    }
    return plugins.methods().stream().anyMatch(method -> method.name().equals(name))
        ? plugins.code()
        : "";
  }
}
