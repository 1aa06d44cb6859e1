package dev.preflab.bench.suite;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.bench.runs.RunKind;
import dev.preflab.bench.runs.Trial;
import dev.preflab.bench.store.Key;
import dev.preflab.core.BadInputException;
import dev.preflab.core.Settings;
import dev.preflab.session.catalogue.Catalogue;
import dev.preflab.session.catalogue.Fingerprint;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A suite's cells, with every key resolved and checked before any run starts. */
public final class Grid {
  private final Suite suite;
  private final RunKind kind;
  private final Catalogue catalogue;
  private final List<Cell> cells = new ArrayList<>();
  private final Set<String> keysRead = new TreeSet<>();

  public Grid(Suite suite, RunKind kind, Catalogue catalogue) {
    this.suite = suite;
    this.kind = kind;
    this.catalogue = catalogue;
    for (Variant task : suite.tasks().variants()) {
      addRows(task, List.of());
    }
  }

  private void addRows(Variant task, List<Variant> chosen) {
    if (chosen.size() == suite.axes().size()) {
      suite.methods().variants().forEach(method -> cells.add(cell(task, chosen, method)));
      return;
    }
    for (Variant next : suite.axes().get(chosen.size()).variants()) {
      addRows(task, Stream.concat(chosen.stream(), Stream.of(next)).toList());
    }
  }

  private Cell cell(Variant task, List<Variant> along, Variant method) {
    Map<String, String> keys = new LinkedHashMap<>(suite.settings());
    keys.remove(Catalogue.PLUGINS);
    keys.putAll(task.keys());
    Map<String, String> labels = new LinkedHashMap<>();
    for (int i = 0; i < along.size(); i++) {
      keys.putAll(along.get(i).keys());
      labels.put(suite.axes().get(i).name(), along.get(i).label());
    }
    keys.putAll(method.keys());
    try {
      require(keys.containsKey("task"), "no \"task\" is named");
      require(keys.containsKey("method"), "no \"method\" is named");
      require(!keys.containsKey("seed"), "seeds are set by \"seeds\" and \"first-seed\"");
      replaceShares(keys);
      Settings settings = new Settings(keys).with("seed", suite.firstSeed());
      String code =
          Fingerprint.of(
              kind.name(),
              Fingerprint.ofAllUsedBy(kind.getClass()),
              kind.resolve(settings, catalogue).code());
      Set<String> read = new TreeSet<>(settings.resolved().keySet());
      read.addAll(List.of("task", "method"));
      new Settings(method.keys()).rejectKeysOutside(read);
      keysRead.addAll(read);
      Key key =
          Key.of(code, settings)
              .with("task", keys.getOrDefault("task", ""))
              .with("method", keys.getOrDefault("method", ""));
      return new Cell(task.label(), labels, method.label(), keys, key);
    } catch (BadInputException e) {
      throw new BadInputException(
          "%s: %s on %s: %s"
              .formatted(suite.source(), method.label(), task.label(), e.getMessage()),
          e);
    }
  }

  /** Turns a value such as "25%" into that share of what the key would otherwise be. */
  private void replaceShares(Map<String, String> keys) {
    Map<String, String> shares = new LinkedHashMap<>(keys);
    shares.values().removeIf(value -> !value.matches("\\d+(\\.\\d+)?%"));
    if (shares.isEmpty()) {
      return;
    }
    Map<String, String> plain = new LinkedHashMap<>(keys);
    plain.keySet().removeAll(shares.keySet());
    Settings defaults = new Settings(plain).with("seed", suite.firstSeed());
    kind.resolve(defaults, catalogue);
    shares.forEach(
        (key, text) -> {
          // Only counts: "10%" for a rate would be read as a tenth, not as a tenth of the default.
          Object standard = defaults.values().get(key);
          if (standard instanceof Integer || standard instanceof Long) {
            double share = Double.parseDouble(text.replace("%", "")) / 100;
            keys.put(key, Long.toString(Math.round(share * ((Number) standard).doubleValue())));
          }
        });
  }

  /** Returns the keys that the suite sets and no run reads. */
  public Set<String> unreadKeys() {
    Set<String> unread = new TreeSet<>();
    cells.forEach(cell -> unread.addAll(cell.keys().keySet()));
    unread.removeAll(keysRead);
    return unread;
  }

  public Set<String> keysRead() {
    return Collections.unmodifiableSet(keysRead);
  }

  /** Returns the cells by task, then along each axis, then by method. */
  public List<Cell> cells() {
    return Collections.unmodifiableList(cells);
  }

  public Suite suite() {
    return suite;
  }

  public long[] seeds() {
    return LongStream.range(0, suite.seeds()).map(i -> suite.firstSeed() + i).toArray();
  }

  public Trial trial(Cell cell, long seed) {
    return kind.resolve(cell.settings(seed), catalogue);
  }
}
