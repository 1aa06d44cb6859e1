package dev.preflab.bench;

import static java.util.Objects.requireNonNull;

import dev.preflab.bench.store.Key;
import dev.preflab.bench.store.Store;
import dev.preflab.bench.suite.Grid;
import dev.preflab.bench.suite.SuiteFile;
import dev.preflab.core.Progress;
import dev.preflab.storage.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Has a cluster make runs of a grid, and stores each as it comes back. */
final class Dispatcher {
  private final Grid grid;
  private final Store store;
  private final Progress progress;
  private final Consumer<String> warnings;
  private final Map<String, Run> byName = new HashMap<>();
  private final Map<Run, String> errors = new HashMap<>();
  private int finished;

  Dispatcher(Grid grid, Store store, Progress progress, Consumer<String> warnings) {
    this.grid = grid;
    this.store = store;
    this.progress = progress;
    this.warnings = warnings;
  }

  /** Makes the runs, and returns the errors of those that threw. */
  Map<Run, String> make(List<Run> missing, BiConsumer<List<String>, Consumer<String>> cluster) {
    if (!missing.isEmpty()) {
      missing.forEach(run -> byName.put(run.name(), run));
      progress.report("Runs", 0, missing.size());
      cluster.accept(orders(missing), this::receive);
    }
    return errors;
  }

  /** Runs that share their preparation travel together, so that it is done once. */
  private List<String> orders(List<Run> runs) {
    Map<Key, List<String>> groups = new LinkedHashMap<>();
    for (Run run : runs) {
      Key shared = grid.trial(run.cell(), run.seed()).preparation().orElse(run.key());
      groups.computeIfAbsent(shared, _ -> new ArrayList<>()).add(run.name());
    }
    String suite = SuiteFile.text(grid.suite());
    return groups.entrySet().stream()
        .map(group -> new Order(suite, group.getValue(), store.pack(List.of(group.getKey()))))
        .map(Json.MAPPER::writeValueAsString)
        .toList();
  }

  private synchronized void receive(String text) {
    Order.Reply reply = Json.MAPPER.readValue(text, Order.Reply.class);
    store.unpack(reply.made());
    reply
        .errors()
        .forEach(
            (name, message) -> {
              Run run = requireNonNull(byName.get(name));
              errors.put(run, message);
              warnings.accept(run.warning(message));
            });
    finished += reply.runs().size();
    progress.report("Runs", finished, byName.size());
  }
}
