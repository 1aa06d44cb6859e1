package dev.preflab.bench;

import static java.util.Objects.requireNonNull;

import dev.preflab.bench.runs.Outcome;
import dev.preflab.bench.runs.Trial;
import dev.preflab.bench.store.Store;
import dev.preflab.bench.suite.Grid;
import dev.preflab.core.BadInputException;
import dev.preflab.core.Progress;
import dev.preflab.core.Threads;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Gatherers;
import java.util.stream.Stream;

/** Makes runs of a grid on this machine, one on each thread. */
final class Runner {
  private final Grid grid;
  private final Store store;
  private final Progress progress;
  private final Consumer<String> warnings;
  private final Map<String, FutureTask<?>> preparations = new LinkedHashMap<>();
  private final Map<Run, String> errors = new ConcurrentHashMap<>();
  private int prepared;
  private int finished;

  Runner(Grid grid, Store store, Progress progress, Consumer<String> warnings) {
    this.grid = grid;
    this.store = store;
    this.progress = progress;
    this.warnings = warnings;
  }

  /** Makes the runs. One that throws is reported and the others go on; returns those errors. */
  Map<Run, String> make(List<Run> missing) {
    missing.forEach(this::planPreparation);
    // Shared work goes first, so that no thread waits for it while there is other work to do.
    List<Runnable> jobs = new ArrayList<>();
    preparations
        .values()
        .forEach(
            task ->
                jobs.add(
                    () -> {
                      task.run();
                      advance(1, 0, missing.size());
                    }));
    missing.forEach(
        run ->
            jobs.add(
                () -> {
                  execute(run);
                  advance(0, 1, missing.size());
                }));
    if (!jobs.isEmpty()) {
      advance(0, 0, missing.size());
      workThrough(jobs);
    }
    return errors;
  }

  private void planPreparation(Run run) {
    trial(run)
        .preparation()
        .filter(key -> !store.holds(key))
        .ifPresent(
            key ->
                preparations.computeIfAbsent(
                    key.fileName(), _ -> new FutureTask<>(() -> trial(run).prepare(store), true)));
  }

  private Trial trial(Run run) {
    return grid.trial(run.cell(), run.seed());
  }

  /**
   * Each job has a pool of its own. In one shared pool, a thread that waits inside a run would pick
   * up another run, and hold both in memory.
   */
  private static void workThrough(List<Runnable> jobs) {
    int workers = Math.min(Threads.available(), jobs.size());
    int threadsEach = Threads.available() / workers;
    var next = new AtomicInteger();
    Callable<Boolean> worker =
        () -> {
          try {
            for (int i = next.getAndIncrement(); i < jobs.size(); i = next.getAndIncrement()) {
              jobs.get(i).run();
            }
            return true;
          } finally {
            // If the store cannot be written, the other workers stop too.
            next.set(jobs.size());
          }
        };
    Stream.generate(() -> worker)
        .limit(workers)
        .gather(Gatherers.mapConcurrent(workers, each -> Threads.run(threadsEach, each)))
        .forEach(_ -> {});
  }

  private void execute(Run run) {
    Outcome outcome;
    try {
      Trial trial = trial(run);
      Optional<FutureTask<?>> shared =
          trial.preparation().map(key -> preparations.get(key.fileName()));
      if (shared.isPresent()) {
        shared.get().get();
      }
      outcome = trial.run(store);
    } catch (ExecutionException e) {
      fail(run, requireNonNull(e.getCause()));
      return;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
      fail(run, e);
      return;
    }
    store.put(Outcome.SHELF, run.key(), outcome);
  }

  private void fail(Run run, Throwable error) {
    String place =
        Stream.of(error.getStackTrace())
            .filter(frame -> frame.getModuleName() == null)
            .findFirst()
            .map(frame -> " at " + frame)
            .orElse("");
    String message =
        error instanceof BadInputException ? String.valueOf(error.getMessage()) : error + place;
    errors.put(run, message);
    warnings.accept(run.warning(message));
  }

  private synchronized void advance(int newlyPrepared, int newlyFinished, int runs) {
    prepared += newlyPrepared;
    finished += newlyFinished;
    if (prepared < preparations.size()) {
      progress.report("Datasets", prepared, preparations.size());
    } else {
      progress.report("Runs", finished, runs);
    }
  }
}
