package dev.preflab.api;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.preflab.bench.BenchJob;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a suite has measured. */
public final class BenchResult {
  private final BenchJob.Result result;

  BenchResult(BenchJob.Result result) {
    this.result = result;
  }

  /** Returns the main score of each seed, for a task and a method as the tables label them. */
  public List<Double> returns(String task, String method) {
    return result.cells().stream()
        .filter(cell -> cell.task().equals(task) && cell.method().equals(method))
        .flatMap(cell -> cell.main().returns().stream())
        .toList();
  }

  /** Returns the tables as plain text. */
  public String tables() {
    return result.tables();
  }

  /** Returns how many runs were made by this call. */
  public int made() {
    return result.tally().executed();
  }

  /** Returns how many were found in the store. */
  public int reused() {
    return result.tally().reused();
  }

  /** Returns how many stopped with an error. The next call tries them again. */
  public int errors() {
    return result.tally().errors().size();
  }

  /** Returns how many of the whole suite's the store still lacks. */
  public int missing() {
    return result.missing();
  }

  public String store() {
    return result.store();
  }

  /** Returns the report's path, or null for a shard. */
  public @Nullable String report() {
    return result.report();
  }

  @JsonValue
  BenchJob.Result result() {
    return result;
  }
}
