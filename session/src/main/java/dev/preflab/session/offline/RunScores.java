package dev.preflab.session.offline;

import org.jspecify.annotations.Nullable;

/**
 * The scores of one run. Returns are true returns in the test variant. The planner's are null away
 * from the grid, and the policy's when none was trained.
 *
 * @param preferences the answers and the derived preferences that the reward trained on
 * @param wrongAnswers answers that preferred the clip with the lower true return
 * @param lavaSteps of the policy, or else of the planner, in a mean episode
 */
public record RunScores(
    String task,
    String method,
    long seed,
    int queries,
    int preferences,
    int wrongAnswers,
    @Nullable Double optimalReturn,
    @Nullable Double plannerReturn,
    @Nullable Double policyReturn,
    @Nullable Double lavaSteps,
    @Nullable Double plannerLavaSteps) {}
