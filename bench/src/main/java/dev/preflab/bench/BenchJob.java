package dev.preflab.bench;

import static dev.preflab.core.BadInputException.require;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.preflab.bench.output.BenchFolder;
import dev.preflab.bench.output.TerminalOutput;
import dev.preflab.bench.results.CellResult;
import dev.preflab.bench.results.Results;
import dev.preflab.bench.runs.Outcome;
import dev.preflab.bench.runs.RunKind;
import dev.preflab.bench.store.Store;
import dev.preflab.bench.suite.Grid;
import dev.preflab.bench.suite.Suite;
import dev.preflab.bench.suite.SuiteFile;
import dev.preflab.core.Names;
import dev.preflab.core.Progress;
import dev.preflab.core.Settings;
import dev.preflab.core.Threads;
import dev.preflab.session.catalogue.Catalogue;
import dev.preflab.storage.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The command {@code bench}: a resumable grid of runs, with its tables. */
public final class BenchJob {
  /**
   * What the command prints.
   *
   * @param missing the suite's runs that the store still lacks
   * @param report null for a shard, which writes only to the store
   */
  public record Result(
      String suite,
      String baseline,
      List<CellResult> cells,
      @JsonUnwrapped Tally tally,
      int missing,
      String store,
      @Nullable String report,
      @JsonIgnore String tables) {}

  private BenchJob() {}

  /** Runs what is missing. {@code warnings} hears of each damaged file and each run that throws. */
  public static Result run(BenchRequest request, Progress progress, Consumer<String> warnings) {
    return run(request, null, progress, warnings);
  }

  /** The same, with the runs made on a cluster if one is given. */
  public static Result run(
      BenchRequest request,
      @Nullable BiConsumer<List<String>, Consumer<String>> cluster,
      Progress progress,
      Consumer<String> warnings) {
    Grid grid = grid(request);
    Suite suite = grid.suite();
    var folder = new BenchFolder(request.out(), suite);
    var store = new Store(folder.store(), warnings);
    List<Run> own = Objects.requireNonNullElse(request.shard(), Shard.WHOLE).of(Run.all(grid));
    List<Run> missing =
        own.stream().filter(run -> store.find(Outcome.SHELF, run.key()).isEmpty()).toList();
    Map<Run, String> errors =
        cluster == null
            ? new Runner(grid, store, progress, warnings).make(missing)
            : new Dispatcher(grid, store, progress, warnings).make(missing, cluster);
    Tally tally = Tally.of(own, missing, errors);
    Results results = Results.read(grid, store);
    List<String> measured = results.metricNames();
    for (String metric : suite.presentation().metrics()) {
      if (!measured.isEmpty() && !measured.contains(metric)) {
        warnings.accept(
            suite.source() + ": " + Names.unknown("metric", metric, measured).getMessage());
      }
    }
    return new Result(
        suite.name(),
        suite.baseline(),
        results.cells(),
        tally,
        results.cells().stream().mapToInt(cell -> suite.seeds() - cell.seeds().size()).sum(),
        folder.store().toString(),
        request.shard() == null ? folder.write(results).toString() : null,
        TerminalOutput.of(results));
  }

  /** Makes the runs of an order that a cluster was given, and returns the reply. */
  public static String fulfil(String order, int threads) {
    return Json.MAPPER.writeValueAsString(
        Threads.run(threads, Json.MAPPER.readValue(order, Order.class)::fulfil));
  }

  static Grid grid(BenchRequest request) {
    Suite written = SuiteFile.read(request.suite());
    Map<String, String> keys = new LinkedHashMap<>(written.settings());
    keys.putAll(request.keys());
    Catalogue catalogue = Catalogue.of(new Settings(keys));
    RunKind kind = RunKinds.of(written);
    var grid =
        new Grid(
            written.adjust(
                request.tasks(), request.methods(), request.seeds(), request.keys(), catalogue),
            kind,
            catalogue);
    for (String key : grid.unreadKeys()) {
      if (request.keys().containsKey(key)) {
        throw Names.unknown("key", key, grid.keysRead());
      }
      // The file may set it for a task or method that the command line has left out.
      var whole =
          new Grid(
              written.adjust(List.of(), List.of(), null, Map.of(), catalogue), kind, catalogue);
      require(
          whole.keysRead().contains(key),
          written.source() + ": " + Names.unknown("key", key, whole.keysRead()).getMessage());
    }
    return grid;
  }
}
