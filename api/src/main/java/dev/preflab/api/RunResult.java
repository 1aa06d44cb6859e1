package dev.preflab.api;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.preflab.session.offline.RunScores;

/** What {@link Preflab#run} measured. */
public record RunResult(
    @JsonUnwrapped RunScores scores,
    double seconds,
    String report,
    @JsonUnwrapped Verdict verdict) {}
