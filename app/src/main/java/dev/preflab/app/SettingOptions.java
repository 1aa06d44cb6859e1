package dev.preflab.app;

import dev.preflab.core.Settings;
import dev.preflab.experiments.folder.SettingsFile;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that set keys. A flag beats {@code --set}, which beats {@code --config}. */
final class SettingOptions {
  @Option(
      names = "--seed",
      order = 80,
      paramLabel = "N",
      description = "The seed of every random draw. Default: 0.")
  private @Nullable Long seed;

  @Option(
      names = "--config",
      order = 81,
      paramLabel = "FILE",
      description = "A JSON file of keys, such as the settings.json of an earlier run.")
  private @Nullable Path config;

  @Option(
      names = "--set",
      order = 82,
      paramLabel = "KEY=VALUE",
      description = "Sets a key; may be repeated.")
  private Map<String, String> set = new LinkedHashMap<>();

  @Mixin private PluginOption plugins;
  @Mixin PythonOption python;

  /** Returns the settings, given a command's own flags as keys and values; null means not given. */
  Settings settings(@Nullable Object... keysAndValues) {
    return new Settings(keys(keysAndValues));
  }

  /** The same, as the keys that were given. */
  Map<String, String> keys(@Nullable Object... keysAndValues) {
    Map<String, String> keys = config == null ? new LinkedHashMap<>() : SettingsFile.read(config);
    Map<String, String> overrides = new LinkedHashMap<>(set);
    overrides.putAll(plugins.keys());
    if (seed != null) {
      overrides.put("seed", seed.toString());
    }
    for (int i = 0; i < keysAndValues.length; i += 2) {
      if (keysAndValues[i + 1] != null) {
        overrides.put(String.valueOf(keysAndValues[i]), String.valueOf(keysAndValues[i + 1]));
      }
    }
    SettingsFile.override(keys, overrides);
    return keys;
  }
}
