package dev.preflab.session.catalogue;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.BadInputException;
import dev.preflab.preferences.methods.Method;
import dev.preflab.preferences.methods.Methods;
import dev.preflab.preferences.methods.StrategyPlugin;
import dev.preflab.storage.Failures;
import dev.preflab.tasks.Task;
import dev.preflab.tasks.TaskPlugin;
import dev.preflab.tasks.Tasks;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What users' jars register.
 *
 * @param code the fingerprint of the jars
 */
record Plugins(List<Task> tasks, List<Method> methods, String code) {
  static final Plugins NONE = new Plugins(List.of(), List.of(), "");

  /** Loads jars, or folders of classes. They stay open, as their classes load on first use. */
  static Plugins load(List<Path> jars) {
    String code = Fingerprint.of(jars.stream().map(Plugins::fingerprint).toArray(String[]::new));
    var loader =
        new URLClassLoader(
            jars.stream().map(Plugins::url).toArray(URL[]::new), Plugins.class.getClassLoader());
    String place = jars.stream().map(Path::toString).collect(Collectors.joining(", "));
    try {
      List<Task> tasks = new ArrayList<>();
      for (TaskPlugin task : ServiceLoader.load(TaskPlugin.class, loader)) {
        tasks.add(new Task(task.name(), task.description(), task::problem));
      }
      List<Method> methods = new ArrayList<>();
      for (StrategyPlugin strategy : ServiceLoader.load(StrategyPlugin.class, loader)) {
        methods.add(
            new Method(
                strategy.name(),
                strategy.description(),
                (_, settings) -> strategy.recipe(settings)));
      }
      require(
          !tasks.isEmpty() || !methods.isEmpty(),
          "%s registers nothing; name your class in META-INF/services/%s or META-INF/services/%s"
              .formatted(place, StrategyPlugin.class.getName(), TaskPlugin.class.getName()));
      checkNames(place, Stream.concat(Tasks.all().stream(), tasks.stream()).map(Task::name));
      checkNames(place, Stream.concat(Methods.all().stream(), methods.stream()).map(Method::name));
      return new Plugins(tasks, methods, code);
    } catch (ServiceConfigurationError | LinkageError e) {
      String cause = e.getCause() == null ? "" : " (" + e.getCause() + ")";
      throw new BadInputException(place + ": cannot be loaded: " + e.getMessage() + cause, e);
    }
  }

  private static void checkNames(String place, Stream<String> names) {
    Set<String> taken = new HashSet<>(Set.of("all"));
    names.forEach(
        name -> {
          require(
              name != null && name.matches("[^\\s,:]+"),
              place + ": the name '" + name + "' must be one word, without a comma or colon");
          require(taken.add(name), place + ": the name '" + name + "' is already taken");
        });
  }

  private static String fingerprint(Path jar) {
    require(Files.exists(jar), jar + ": no such file");
    return Fingerprint.ofJar(jar);
  }

  private static URL url(Path jar) {
    try {
      return jar.toUri().toURL();
    } catch (MalformedURLException e) {
      throw Failures.cannotRead(jar, e);
    }
  }
}
