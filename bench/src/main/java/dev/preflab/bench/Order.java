package dev.preflab.bench;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.bench.store.Key;
import dev.preflab.bench.store.Store;
import dev.preflab.bench.store.StoredFile;
import dev.preflab.bench.suite.Grid;
import dev.preflab.core.BadInputException;
import dev.preflab.core.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.io.file.PathUtils;

/**
 * Runs for another machine to make, with all that it needs for them.
 *
 * @param suite the text of the suite's file
 * @param runs their names
 * @param shared stored work that they build on
 */
record Order(String suite, List<String> runs, List<StoredFile> shared) {
  /** What was stored, and the error of each run that has one, by its name. */
  record Reply(List<String> runs, List<StoredFile> made, Map<String, String> errors) {}

  Reply fulfil() throws IOException {
    Path folder = Files.createTempDirectory("preflab-order");
    try {
      return fulfilIn(folder);
    } catch (BadInputException e) {
      // Another attempt would fail in the same way.
      String message =
          String.valueOf(e.getMessage()).replace(folder.resolve("suite.json") + ": ", "");
      return new Reply(
          runs, List.of(), runs.stream().collect(Collectors.toMap(run -> run, _ -> message)));
    } finally {
      PathUtils.deleteDirectory(folder);
    }
  }

  private Reply fulfilIn(Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("suite.json"), suite);
    Grid grid =
        BenchJob.grid(
            new BenchRequest(file.toString(), List.of(), List.of(), null, Map.of(), null, null));
    List<Run> own = Run.all(grid).stream().filter(run -> runs.contains(run.name())).toList();
    require(
        own.size() == runs.size(),
        "another machine has another build of preflab, of a plug-in or of a Python file");
    var store = new Store(folder.resolve("store"), _ -> {});
    store.unpack(shared);
    Map<String, String> errors = new HashMap<>();
    new Runner(grid, store, Progress.NONE, _ -> {})
        .make(own)
        .forEach((run, message) -> errors.put(run.name(), message));
    Set<Key> keys = new LinkedHashSet<>();
    own.forEach(run -> grid.trial(run.cell(), run.seed()).preparation().ifPresent(keys::add));
    own.forEach(run -> keys.add(run.key()));
    return new Reply(runs, store.pack(keys), errors);
  }
}
