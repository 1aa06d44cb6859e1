package dev.preflab.bench.suite;

import static dev.preflab.core.BadInputException.require;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** One direction of the grid, named after the key that it varies. */
public record Axis(String name, List<Variant> variants) {
  /** Stands for every method in the catalogue. */
  static final String ALL = "all";

  public Axis {
    require(!variants.isEmpty(), "the suite needs at least one " + name);
    Set<String> labels = new HashSet<>();
    for (Variant variant : variants) {
      require(
          labels.add(variant.label()),
          "the %s '%s' appears twice; each needs its own \"label\""
              .formatted(name, variant.label()));
    }
  }

  static Axis parse(String name, JsonNode node) {
    Stream<JsonNode> items =
        node.isArray() || node.isMissingNode() ? node.valueStream() : Stream.of(node);
    return new Axis(name, items.map(item -> Variant.parse(name, item)).toList());
  }

  /**
   * Keeps the variants with these labels, in that order. Another name takes all the variants that
   * set this axis's key to it, or else becomes a new one.
   */
  Axis select(List<String> names) {
    return new Axis(name, names.stream().flatMap(this::named).distinct().toList());
  }

  private Stream<Variant> named(String wanted) {
    List<Variant> found = variants.stream().filter(v -> v.label().equals(wanted)).toList();
    if (found.isEmpty()) {
      found = variants.stream().filter(v -> wanted.equals(v.keys().get(name))).toList();
    }
    return found.isEmpty() ? Stream.of(Variant.of(name, wanted)) : found.stream();
  }

  /** Says whether every variant sets this key, so that a common value would do nothing. */
  boolean fixes(String key) {
    return variants.stream().allMatch(variant -> variant.keys().containsKey(key));
  }

  List<String> labels() {
    return variants.stream().map(Variant::label).toList();
  }

  List<Object> toJson() {
    return variants.stream().map(variant -> variant.toJson(name)).toList();
  }
}
