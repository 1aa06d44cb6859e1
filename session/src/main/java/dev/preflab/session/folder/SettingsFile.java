package dev.preflab.session.folder;

import dev.preflab.core.Settings;
import dev.preflab.storage.Json;
import dev.preflab.storage.StoredFormat;
import dev.preflab.storage.Upgrades;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A JSON object of keys, flat or nested. Every run stores one, which runs it again. */
public final class SettingsFile {
  public static final String FILE_NAME = "settings.json";
  private static final StoredFormat FORMAT =
      new StoredFormat("preflab-settings", 2, Upgrades::dropHiddenResets);

  private SettingsFile() {}

  /** Returns the file's keys, with nested ones joined by dots. */
  public static Map<String, String> read(Path file) {
    JsonNode written = Json.readObject(file);
    // A file written by hand need not name its format.
    return flatten(
        written.has("format")
            ? FORMAT.read(file, ObjectNode.class).remove(List.of("format", "version"))
            : written);
  }

  /** Returns an object's keys, with nested ones joined by dots. A list stays JSON. */
  public static Map<String, String> flatten(JsonNode object) {
    Map<String, String> keys = new LinkedHashMap<>();
    object.forEachEntry((key, value) -> flatten(key, value, keys));
    return keys;
  }

  private static void flatten(String key, JsonNode value, Map<String, String> keys) {
    // The value of a "kwargs" key is itself a JSON object.
    if (value.isObject() && !key.endsWith("kwargs")) {
      value.forEachEntry((inner, innerValue) -> flatten(key + "." + inner, innerValue, keys));
    } else {
      keys.put(key, value.isString() ? value.asString() : value.toString());
    }
  }

  /**
   * Lays new keys over those of a file. Choosing another preset, such as a teacher, drops the
   * file's keys under it, which would otherwise quietly keep the old preset's values.
   */
  public static Map<String, String> override(
      Map<String, String> earlier, Map<String, String> overrides) {
    Map<String, String> keys = new LinkedHashMap<>(earlier);
    overrides.forEach(
        (key, value) -> {
          if (keys.containsKey(key) && !value.equals(keys.get(key))) {
            List<String> sections =
                switch (key) {
                  case "task" ->
                      List.of(
                          "confound.",
                          "learner",
                          "ppo.",
                          "sac.",
                          "gym.",
                          "steps",
                          "budget",
                          "active.random-share");
                  case "method" ->
                      List.of("reward.", "active.", "py.", "impec.", "christiano.", "robust.");
                  case "learner" -> List.of("ppo.", "sac.");
                  case "teacher" -> List.of("teacher.");
                  default -> List.<String>of();
                };
            keys.keySet().removeIf(old -> sections.stream().anyMatch(old::startsWith));
          }
        });
    keys.putAll(overrides);
    return keys;
  }

  public static void write(Path folder, Settings settings) {
    FORMAT.write(folder.resolve(FILE_NAME), settings.values(), true);
  }
}
