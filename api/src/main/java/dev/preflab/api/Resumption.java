package dev.preflab.api;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.Settings;
import dev.preflab.core.Version;
import dev.preflab.session.catalogue.Catalogue;
import dev.preflab.session.folder.RunFolder;
import dev.preflab.session.folder.SettingsFile;
import dev.preflab.session.online.OnlineSpec;
import dev.preflab.storage.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Lays a command's keys over those of the run that its folder already holds. */
final class Resumption {
  /** The keys that change neither the clips nor the learner that were saved. */
  private static final List<String> FREE =
      List.of(
          "budget",
          "steps",
          "instructions",
          "teach.clip-length",
          "gym.timeout",
          "gym.processes",
          "py.timeout",
          "teach.evaluation-episodes");

  private final Path folder;
  private final Map<String, String> stored;

  private Resumption(Path folder, Map<String, String> stored) {
    this.folder = folder;
    this.stored = stored;
  }

  /** Returns the run that has reached a checkpoint in this folder, if there is one. */
  static Optional<Resumption> find(Path folder) {
    return Optional.of(folder)
        .filter(path -> Files.exists(path.resolve(RunFolder.CHECKPOINT)))
        .map(path -> new Resumption(path, SettingsFile.read(path.resolve(SettingsFile.FILE_NAME))));
  }

  /**
   * Returns the folder that the same command finds again. People's answers are worth keeping when
   * the budget or the code changes; a simulated run with other settings is another experiment.
   */
  static Path standardFolder(Map<String, String> given, OnlineSpec spec, Catalogue catalogue) {
    Map<String, String> keys = new TreeMap<>(given);
    if (spec.asksPeople()) {
      keys.keySet().removeAll(FREE);
    }
    String code =
        spec.asksPeople()
            ? ""
            : Version.NUMBER
                + catalogue.taskCode(spec.policy().task())
                + catalogue.methodCode(spec.method());
    return RunFolder.standard("teach", spec.policy().task(), keys + code);
  }

  /**
   * Returns the keys to go on with. More questions get more steps, unless those were raised too.
   */
  Map<String, String> keys(Map<String, String> given) {
    var before = new Settings(stored);
    var now = new Settings(given);
    int oldBudget = before.get("budget", 1, "");
    long oldSteps = before.get("steps", 1L, "");
    int budget = now.get("budget", oldBudget, "");
    long steps = now.get("steps", oldSteps, "");
    require(
        budget >= oldBudget,
        "%s holds a run with a budget of %d, which can only be raised"
            .formatted(folder, oldBudget));
    Map<String, String> keys = new LinkedHashMap<>(stored);
    keys.putAll(given);
    keys.put(
        "steps",
        Long.toString(
            steps > oldSteps ? steps : Math.round((double) oldSteps * budget / oldBudget)));
    return keys;
  }

  /** Throws if the resolved settings describe another run than the stored ones. */
  void check(Settings settings) {
    SettingsFile.flatten(Json.MAPPER.valueToTree(settings.values()))
        .forEach(
            (key, value) ->
                require(
                    FREE.contains(key) || stored.getOrDefault(key, value).equals(value),
                    "%s holds a run with %s=%s, not %s; leave that as it is to resume, or choose another --out"
                        .formatted(folder, key, stored.get(key), value)));
  }
}
