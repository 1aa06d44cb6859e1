package dev.preflab.api;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What {@link Preflab#learn(java.nio.file.Path)} found.
 *
 * @param labels the answers that it trained on, without skips and derived preferences
 * @param trainingAccuracy on the comparisons that the answers imply; null with demonstrations alone
 * @param cvAccuracy on held-out pairs that are not ties; null without folds
 * @param pairsPerSecond pairs that went through training, counting each pass
 */
public record LearnResult(
    String method,
    long seed,
    int labels,
    int ties,
    int skipped,
    @Nullable Double trainingAccuracy,
    @Nullable Double cvAccuracy,
    double pairsPerSecond,
    double seconds,
    List<String> notes,
    String out,
    String report,
    String formula,
    @JsonUnwrapped Verdict verdict) {}
