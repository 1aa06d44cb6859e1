package dev.preflab.api;

import dev.preflab.core.Progress;
import dev.preflab.core.Settings;
import dev.preflab.labelling.server.Address;
import dev.preflab.preferences.methods.Method;
import dev.preflab.session.catalogue.Catalogue;
import dev.preflab.session.folder.SettingsFile;
import dev.preflab.tasks.Task;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * All that a {@link Preflab} has been told.
 *
 * @param config the keys of a settings file, which {@code given} beats
 * @param tasks a caller's own, like {@code methods}
 */
record Setup(
    Map<String, String> config,
    Map<String, String> given,
    List<Task> tasks,
    List<Method> methods,
    Address address,
    Observer observer) {
  static final Setup DEFAULTS =
      new Setup(
          Map.of(),
          Map.of(),
          List.of(),
          List.of(),
          new Address(Address.LOOPBACK, Address.DEFAULT_PORT, List.of()),
          new Observer() {});

  Setup with(String key, String value) {
    Map<String, String> more = new LinkedHashMap<>(given);
    more.put(key, value);
    return new Setup(config, more, tasks, methods, address, observer);
  }

  Map<String, String> keys() {
    return SettingsFile.override(config, given);
  }

  Settings settings() {
    return new Settings(keys());
  }

  Catalogue catalogue(Settings settings) {
    return Catalogue.of(settings).with(tasks, methods);
  }

  Progress progress() {
    return observer::progress;
  }

  /** Returns a key's path, unless it is empty, in a form that any working folder finds. */
  static String absolute(String path) {
    return path.isEmpty() ? "" : Path.of(path).toAbsolutePath().normalize().toString();
  }

  void note(String note) {
    observer.notice("Note: " + note + ".");
  }
}
