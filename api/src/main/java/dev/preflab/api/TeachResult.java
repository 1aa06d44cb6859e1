package dev.preflab.api;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import org.jspecify.annotations.Nullable;

/**
 * How a policy was taught.
 *
 * @param queries the questions that were answered, skips included
 * @param policyReturn on the unchanged environment; null if that has no reward
 * @param wrongAnswers null where people answered
 */
public record TeachResult(
    String task,
    String method,
    long seed,
    int queries,
    @Nullable Integer wrongAnswers,
    @Nullable Double policyReturn,
    long steps,
    double labelledStepShare,
    double seconds,
    String out,
    String report,
    @Nullable String formula,
    @JsonUnwrapped @Nullable Verdict verdict) {}
