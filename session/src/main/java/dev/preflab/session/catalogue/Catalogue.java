package dev.preflab.session.catalogue;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.Names;
import dev.preflab.core.Settings;
import dev.preflab.preferences.loop.Recipe;
import dev.preflab.preferences.methods.Method;
import dev.preflab.preferences.methods.MethodFamily;
import dev.preflab.preferences.methods.Methods;
import dev.preflab.storage.datasets.ColumnChoice;
import dev.preflab.tasks.Task;
import dev.preflab.tasks.TaskFamily;
import dev.preflab.tasks.Tasks;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.stream.Stream;

/**
 * Every task and method that a user can name: the built-in ones, those of plug-in jars, and those
 * of families such as {@code gym:} and {@code py:}.
 */
public final class Catalogue {
  /** The key that lists the jars, so that a run's stored settings find them again. */
  public static final String PLUGINS = "plugins";

  private static final List<TaskFamily> TASK_FAMILIES = load(TaskFamily.class);
  private static final List<MethodFamily> METHOD_FAMILIES = load(MethodFamily.class);

  private final Plugins plugins;

  private Catalogue(Plugins plugins) {
    this.plugins = plugins;
  }

  private static <T> List<T> load(Class<T> service) {
    return ServiceLoader.load(service, Catalogue.class.getClassLoader()).stream()
        .map(ServiceLoader.Provider::get)
        .toList();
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

  /** Adds a caller's own tasks and methods, which hide any others of their names. */
  public Catalogue with(List<Task> tasks, List<Method> methods) {
    return new Catalogue(
        new Plugins(
            Stream.concat(tasks.stream(), plugins.tasks().stream()).toList(),
            Stream.concat(methods.stream(), plugins.methods().stream()).toList(),
            plugins.code()));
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
    return taskFamily(name)
        .map(family -> family.named(name))
        .or(() -> plugins.tasks().stream().filter(task -> task.name().equals(name)).findFirst())
        .orElseGet(() -> Names.find("task", name, tasks(), Task::name));
  }

  public Method method(String name) {
    return methodFamily(name)
        .map(family -> family.named(name))
        .or(
            () ->
                plugins.methods().stream().filter(method -> method.name().equals(name)).findFirst())
        .orElseGet(() -> Names.find("method", name, methods(), Method::name));
  }

  /** Reads the key {@code method}, and that method's own keys. */
  public Recipe recipe(Settings settings) {
    require(
        !Boolean.TRUE.equals(settings.values().get(ColumnChoice.REPAIR_KEY))
            || methodName(settings).equals(Methods.DEFAULT),
        "a repair is a formula, so it needs the method " + Methods.DEFAULT);
    return method(methodName(settings)).recipe(settings);
  }

  public static String methodName(Settings settings) {
    return settings.get("method", Methods.DEFAULT, "The method that learns the reward.");
  }

  /** Throws if a key was set that nothing has read, and says so if another method would have. */
  public static void rejectUnknownKeys(Settings settings) {
    for (String key : settings.unread()) {
      List<String> readers =
          Methods.all().stream().filter(method -> reads(method, key)).map(Method::name).toList();
      require(
          readers.isEmpty() || !settings.values().containsKey("method"),
          "the key '%s' belongs to %s, but the method is %s"
              .formatted(key, String.join(", ", readers), settings.values().get("method")));
    }
    settings.rejectUnknownKeys();
  }

  private static boolean reads(Method method, String key) {
    Settings defaults = Settings.defaults();
    Recipe _ = method.recipe(defaults);
    return defaults.values().containsKey(key);
  }

  /** Returns the fingerprint of the code behind a task; empty for a built-in one. */
  public String taskCode(String name) {
    return taskFamily(name)
        .map(family -> code(family, family.sources(name)))
        .orElse(
            plugins.tasks().stream().anyMatch(task -> task.name().equals(name))
                ? plugins.code()
                : "");
  }

  /** Returns the fingerprint of the code behind a method; empty for a built-in one. */
  public String methodCode(String name) {
    return methodFamily(name)
        .map(family -> code(family, family.sources(name)))
        .orElse(
            plugins.methods().stream().anyMatch(method -> method.name().equals(name))
                ? plugins.code()
                : "");
  }

  private static String code(Object family, List<byte[]> sources) {
    return Fingerprint.of(
        Fingerprint.ofAllUsedBy(family.getClass()),
        sources.stream().map(Fingerprint::of).toList().toString());
  }

  private static Optional<TaskFamily> taskFamily(String name) {
    return TASK_FAMILIES.stream().filter(family -> family.has(name)).findFirst();
  }

  private static Optional<MethodFamily> methodFamily(String name) {
    return METHOD_FAMILIES.stream().filter(family -> family.has(name)).findFirst();
  }
}
