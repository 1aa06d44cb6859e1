package dev.preflab.session.online;

import dev.preflab.session.policy.TrainedPolicy;
import dev.preflab.session.reward.LearnedReward;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The end of an online run.
 *
 * @param reward null where the policy trained on the true reward, or no answer stands
 * @param hasTrueReward whether the environment paid anything
 * @param answers skips included
 * @param wrongAnswers those that preferred the clip with the lower true return; null for people's
 * @param labelledStepShare the share of the environment's steps that the teacher saw
 * @param progress by the step count, the final reward of the policy's mean clip
 */
public record Taught(
    TrainedPolicy policy,
    long steps,
    @Nullable LearnedReward reward,
    boolean hasTrueReward,
    int answers,
    @Nullable Integer wrongAnswers,
    double labelledStepShare,
    Map<Long, Double> progress) {}
