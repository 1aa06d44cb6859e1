package dev.preflab.api;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.bench.BenchJob;
import dev.preflab.bench.BenchRequest;
import dev.preflab.bench.Shard;
import dev.preflab.bench.suite.SuiteFile;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A grid of tasks, methods and seeds. It never changes: each setter returns a copy. */
public final class Bench {
  private final BenchRequest request;
  private final Observer observer;

  Bench(String suite, Setup setup) {
    this(
        new BenchRequest(suite, List.of(), List.of(), null, setup.keys(), null, null),
        setup.observer());
    require(
        setup.tasks().isEmpty() && setup.methods().isEmpty(),
        "a suite stores its runs by their code, so give your own tasks and methods as plug-ins");
  }

  private Bench(BenchRequest request, Observer observer) {
    this.request = request;
    this.observer = observer;
  }

  /** Returns the names of the built-in suites. */
  public static List<String> suites() {
    return SuiteFile.BUILT_IN;
  }

  /** Returns a built-in suite's file, to copy and change. */
  public static String text(String suite) {
    return SuiteFile.text(suite);
  }

  /** Uses these tasks in place of the suite's. */
  public Bench tasks(List<String> names) {
    return with(names, request.methods(), request.seeds(), request.shard(), null);
  }

  /** Uses these methods in place of the suite's. */
  public Bench methods(List<String> names) {
    return with(request.tasks(), names, request.seeds(), request.shard(), null);
  }

  public Bench seeds(int count) {
    return with(request.tasks(), request.methods(), count, request.shard(), null);
  }

  /** Makes only one part of the runs, such as "2/8". */
  public Bench shard(String part) {
    return with(request.tasks(), request.methods(), request.seeds(), Shard.parse(part), null);
  }

  private Bench with(
      List<String> tasks,
      List<String> methods,
      @Nullable Integer seeds,
      @Nullable Shard shard,
      @Nullable Path out) {
    return new Bench(
        new BenchRequest(request.suite(), tasks, methods, seeds, request.keys(), shard, out),
        observer);
  }

  /**
   * Makes the runs that are not stored yet, and writes the tables; with no folder, under ./runs.
   */
  public BenchResult run(@Nullable Path out) {
    return run(out, null);
  }

  /** The same, on other machines if there are any. */
  public BenchResult run(@Nullable Path out, @Nullable Cluster cluster) {
    BenchRequest placed =
        with(request.tasks(), request.methods(), request.seeds(), request.shard(), out).request;
    return new BenchResult(
        BenchJob.run(
            placed,
            cluster == null ? null : cluster::distribute,
            observer::progress,
            line -> observer.notice("preflab: " + line)));
  }
}
