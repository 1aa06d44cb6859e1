package dev.preflab.api;

/** What {@link Preflab#policy} measured. */
public record PolicyResult(
    String task,
    long seed,
    double policyReturn,
    long steps,
    double stepsPerSecond,
    String report) {}
