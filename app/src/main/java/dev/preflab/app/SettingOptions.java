package dev.preflab.app;

import dev.preflab.api.Preflab;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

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

  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  /** Returns the library with every key set, given a command's own flags as keys and values. */
  Preflab preflab(@Nullable Object... keysAndValues) {
    Map<String, String> overrides = new LinkedHashMap<>(set);
    overrides.putAll(plugins.keys());
    KeyOptions.Flags flags =
        (key, value) -> {
          if (value != null) {
            overrides.put(key, value.toString());
          }
        };
    flags.set("seed", seed);
    for (CommandSpec mixin : command.mixins().values()) {
      if (mixin.userObject() instanceof KeyOptions options) {
        options.addTo(flags);
      }
    }
    for (int i = 0; i < keysAndValues.length; i += 2) {
      flags.set(String.valueOf(keysAndValues[i]), keysAndValues[i + 1]);
    }
    Preflab preflab =
        config == null ? Preflab.withDefaults() : Preflab.withDefaults().config(config);
    for (Map.Entry<String, String> entry : overrides.entrySet()) {
      preflab = preflab.set(entry.getKey(), entry.getValue());
    }
    return preflab;
  }
}
