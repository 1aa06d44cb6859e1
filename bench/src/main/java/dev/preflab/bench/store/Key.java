package dev.preflab.bench.store;

import dev.preflab.core.Settings;
import dev.preflab.session.catalogue.Fingerprint;
import dev.preflab.storage.Json;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * All that determines a stored result.
 *
 * @param code the fingerprint of the code that computes it
 * @param settings every key that this code reads, defaults included
 */
public record Key(String code, NavigableMap<String, String> settings) {
  private static final int LONGEST_WORD = 40;
  private static final int HASH_DIGITS = 24;

  /** Returns the key of whatever has read these settings. */
  public static Key of(String code, Settings resolved) {
    NavigableMap<String, String> values = new TreeMap<>();
    resolved.values().forEach((name, value) -> values.put(name, value.toString()));
    return new Key(code, values);
  }

  public Key with(String name, Object value) {
    NavigableMap<String, String> values = new TreeMap<>(settings);
    values.put(name, value.toString());
    return new Key(code, values);
  }

  /** Returns a name that people can read, ending in a hash of the whole key. */
  public String fileName() {
    String words =
        Stream.of("task", "method", "seed")
            .filter(settings::containsKey)
            .map(name -> settings.getOrDefault(name, "").replaceAll("[^A-Za-z0-9-]+", "-"))
            .map(word -> word.substring(0, Math.min(word.length(), LONGEST_WORD)) + "_")
            .collect(Collectors.joining());
    String hash = Fingerprint.of(code, Json.MAPPER.writeValueAsString(settings));
    return words + hash.substring(0, HASH_DIGITS) + ".json";
  }
}
