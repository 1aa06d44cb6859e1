package dev.preflab.bench;

import java.util.List;
import java.util.Map;

/**
 * What became of a call's runs.
 *
 * @param reused those found in the store, and not repeated
 * @param executed those made and stored now
 * @param errors those that stopped with an error; the next call tries them again
 */
public record Tally(int reused, int executed, List<Failure> errors) {
  /** A run that stopped with an error. */
  public record Failure(
      String task, Map<String, String> axes, String method, long seed, String message) {}

  static Tally of(List<Run> own, List<Run> missing, Map<Run, String> errors) {
    List<Failure> failures =
        missing.stream()
            .filter(errors::containsKey)
            .map(run -> run.failure(errors.getOrDefault(run, "")))
            .toList();
    return new Tally(own.size() - missing.size(), missing.size() - failures.size(), failures);
  }
}
