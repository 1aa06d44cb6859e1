package dev.preflab.app;

import static dev.preflab.app.Reference.code;

import dev.preflab.api.CommandKeys;
import dev.preflab.core.Settings;
import dev.preflab.preferences.methods.Method;
import dev.preflab.preferences.methods.Methods;
import dev.preflab.python.gym.GymSettings;
import dev.preflab.session.catalogue.Catalogue;
import dev.preflab.session.offline.RunSpec;
import dev.preflab.session.online.OnlineSpec;
import dev.preflab.session.policy.PolicySpec;
import dev.preflab.tasks.Task;
import dev.preflab.tasks.Tasks;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Lists every key, by letting each command resolve its settings. */
final class KeyReference {
  /** What one key is for, and its default in each case that reads it. */
  private record Use(String help, Map<String, String> defaults) {}

  private KeyReference() {}

  static String all() {
    Map<String, Settings> tasks = new LinkedHashMap<>();
    for (Task task : Tasks.all()) {
      tasks.put(
          task.name(),
          read(s -> PolicySpec.resolve(s, Catalogue.of(s)::task), "task", task.name()));
    }
    Map<String, Settings> methods = new LinkedHashMap<>();
    for (Method method : Methods.all()) {
      methods.put(method.name(), read(method::recipe));
    }
    Map<String, Settings> commands = new LinkedHashMap<>();
    commands.put("run", read(s -> RunSpec.resolve(s, Catalogue.of(s)), "task", "lava"));
    commands.put("teach", read(s -> OnlineSpec.resolve(s, Catalogue.of(s)), "task", "lava"));
    commands.putAll(CommandKeys.all());
    Set<String> listed = new HashSet<>(Set.of("task", "data"));
    return String.join(
        "\n",
        section("Tasks and PPO", tasks, listed),
        section("Gymnasium", Map.of("", read(s -> s.section("gym", GymSettings.STANDARD))), listed),
        section("Methods", methods, listed),
        section("Commands", commands, listed));
  }

  private static Settings read(Consumer<Settings> reader, String... keysAndValues) {
    var settings = Settings.defaults();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      settings = settings.with(keysAndValues[i], keysAndValues[i + 1]);
    }
    reader.accept(settings);
    return settings;
  }

  private static String section(String title, Map<String, Settings> cases, Set<String> listed) {
    Map<String, Use> uses = new TreeMap<>();
    cases.forEach(
        (name, settings) ->
            settings
                .resolved()
                .forEach(
                    (key, found) ->
                        uses.computeIfAbsent(key, _ -> new Use(found.help(), new LinkedHashMap<>()))
                            .defaults()
                            .put(name, found.value().toString())));
    uses.keySet().removeIf(key -> !listed.add(key));
    return "## %s\n\n".formatted(title)
        + Reference.table(
            "Key | Meaning | Default",
            uses.entrySet().stream()
                .map(
                    e ->
                        List.of(
                            code(e.getKey()),
                            e.getValue().help(),
                            defaults(e.getValue(), cases.size()))));
  }

  /** Names the cases of each value, but for the commonest value of a key that all cases read. */
  private static String defaults(Use use, int cases) {
    Map<String, List<String>> byValue = new LinkedHashMap<>();
    use.defaults()
        .forEach((name, value) -> byValue.computeIfAbsent(value, _ -> new ArrayList<>()).add(name));
    List<String> values =
        byValue.keySet().stream()
            .sorted(Comparator.comparingInt(value -> -byValue.get(value).size()))
            .toList();
    return values.stream()
        .map(
            value ->
                (value.isEmpty() ? "none" : code(value))
                    + (use.defaults().size() == cases && value.equals(values.getFirst())
                        ? ""
                        : " (" + String.join(", ", byValue.get(value)) + ")"))
        .collect(Collectors.joining("; "));
  }
}
