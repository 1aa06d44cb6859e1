package dev.preflab.bench.suite;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.BadInputException;
import dev.preflab.session.folder.SettingsFile;
import java.util.LinkedHashMap;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** One value along an axis of the grid: a label, and the keys that it sets. */
record Variant(String label, Map<String, String> keys) {
  private static final String LABEL = "label";

  static Variant of(String axis, String value) {
    return new Variant(value, Map.of(axis, value));
  }

  /** Reads a plain value, or an object of keys with a label. */
  static Variant parse(String axis, JsonNode node) {
    if (!node.isObject()) {
      require(
          node.isValueNode() && !node.isNull(),
          "each " + axis + " must be a value or an object of keys, not " + node);
      return of(axis, node.asString());
    }
    Map<String, String> keys = SettingsFile.flatten(node);
    String label = keys.containsKey(LABEL) ? keys.remove(LABEL) : keys.get(axis);
    if (label == null) {
      throw new BadInputException("%s needs a \"%s\" or a \"label\"".formatted(node, axis));
    }
    return new Variant(label, keys);
  }

  /** Returns what {@link #parse} reads back. */
  Object toJson(String axis) {
    if (equals(of(axis, label))) {
      return label;
    }
    Map<String, String> object = new LinkedHashMap<>(Map.of(LABEL, label));
    object.putAll(keys);
    return object;
  }
}
