package dev.preflab.labelling.store;

import org.jspecify.annotations.Nullable;

/**
 * A question with its clips in the order shown to raters.
 *
 * @param swapped whether the strategy proposed the clips the other way round
 * @param note the strategy's own note
 * @param repeats the question that this one seeks a second opinion on
 */
public record StoredQuestion(
    int id,
    StoredClip first,
    StoredClip second,
    boolean swapped,
    String note,
    @Nullable Integer repeats) {}
