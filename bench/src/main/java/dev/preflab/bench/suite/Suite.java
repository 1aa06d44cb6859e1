package dev.preflab.bench.suite;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.Figures;
import dev.preflab.core.Settings;
import dev.preflab.preferences.methods.Method;
import dev.preflab.session.catalogue.Catalogue;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A grid of runs: tasks × further axes × methods × seeds.
 *
 * @param name the stem of its output files
 * @param source its file, for messages
 * @param settings the keys of every run; those of an axis, a task or a method beat them
 */
public record Suite(
    String name,
    String source,
    String kind,
    Axis tasks,
    List<Axis> axes,
    Axis methods,
    long firstSeed,
    int seeds,
    Map<String, String> settings,
    Presentation presentation) {
  /** Boschloo's test slows with the square of the seeds. */
  private static final int MAX_SEEDS = 1000;

  private static final int MAX_CELLS = 10_000;

  public Suite {
    require(seeds >= 1 && seeds <= MAX_SEEDS, "seeds must be from 1 to " + MAX_SEEDS);
    double cells = (double) tasks.variants().size() * methods.variants().size();
    for (Axis axis : axes) {
      cells *= axis.variants().size();
    }
    require(cells <= MAX_CELLS, "the grid has more than " + Figures.count(MAX_CELLS) + " cells");
  }

  /**
   * Returns the suite as a command line changes it. A key that is an axis narrows that axis to one
   * value, and {@code seed} is the first seed.
   *
   * @param taskNames empty to keep the suite's
   * @param methodNames empty to keep the suite's, and add the strategies of plug-ins
   */
  public Suite adjust(
      List<String> taskNames,
      List<String> methodNames,
      @Nullable Integer seedCount,
      Map<String, String> keys,
      Catalogue catalogue) {
    Map<String, String> rest = new LinkedHashMap<>(keys);
    rest.remove("seed");
    if (!taskNames.isEmpty()) {
      rest.remove(tasks.name());
    }
    if (!methodNames.isEmpty()) {
      rest.remove(methods.name());
    }
    List<String> chosen = methodNames.isEmpty() ? withPlugins(catalogue) : methodNames;
    Axis newTasks = narrow(taskNames.isEmpty() ? tasks : tasks.select(taskNames), rest);
    Axis newMethods = narrow(methods.select(expandAll(chosen, catalogue)), rest);
    List<Axis> newAxes = axes.stream().map(axis -> narrow(axis, rest)).toList();
    for (Axis axis : Stream.concat(Stream.of(newTasks, newMethods), newAxes.stream()).toList()) {
      rest.keySet()
          .forEach(
              key ->
                  require(
                      !axis.fixes(key),
                      "%s: each %s sets its own %s; change it in a copy of the suite"
                          .formatted(source, axis.name(), key)));
    }
    Map<String, String> common = new LinkedHashMap<>(settings);
    common.putAll(rest);
    return new Suite(
        name,
        source,
        kind,
        newTasks,
        newAxes,
        newMethods,
        new Settings(keys).get("seed", firstSeed, "The first seed."),
        Objects.requireNonNullElse(seedCount, seeds),
        common,
        presentation);
  }

  private List<String> withPlugins(Catalogue catalogue) {
    return Stream.concat(
            methods.labels().stream(), catalogue.pluginMethods().stream().map(Method::name))
        .toList();
  }

  private static List<String> expandAll(List<String> names, Catalogue catalogue) {
    return names.stream()
        .flatMap(
            name ->
                name.equals(Axis.ALL)
                    ? catalogue.methods().stream().map(Method::name)
                    : Stream.of(name))
        .toList();
  }

  /** Takes the axis's key out of {@code keys}, if it is there. */
  private static Axis narrow(Axis axis, Map<String, String> keys) {
    String value = keys.remove(axis.name());
    return value == null ? axis : axis.select(List.of(value));
  }

  /** Returns the method that the others are tested against: the named one, or else the first. */
  public String baseline() {
    return methods.labels().contains(presentation.baseline())
        ? presentation.baseline()
        : methods.labels().getFirst();
  }
}
