package dev.preflab.app;

import org.jspecify.annotations.Nullable;

/** A mixin whose options stand for keys. {@link SettingOptions} gathers those of its command. */
interface KeyOptions {
  /** Takes the value of a key; null means that its option was not given. */
  interface Flags {
    void set(String key, @Nullable Object value);
  }

  void addTo(Flags flags);
}
