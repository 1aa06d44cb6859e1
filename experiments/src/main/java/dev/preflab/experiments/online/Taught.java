package dev.preflab.experiments.online;

import dev.preflab.experiments.policy.TrainedPolicy;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.loop.Exchange;
import dev.preflab.preferences.loop.Learner;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The end of an online run.
 *
 * @param learner null where the policy trained on the true reward
 * @param rewarded whether the environment paid anything in training
 * @param wrongAnswers answers that preferred the clip with the lower true return; null for people's
 */
record Taught(
    TrainedPolicy policy,
    long steps,
    @Nullable Learner learner,
    ClipOrigins origins,
    boolean rewarded,
    @Nullable Integer wrongAnswers) {

  /** Says whether the environment paid anything, in training or in evaluation. */
  boolean hasTrueReward() {
    return rewarded
        || policy.evaluation().recorded().stream().anyMatch(episode -> episode.trueReturn() != 0);
  }

  /** Returns the questions that have an answer, skips included. */
  List<Exchange> answered() {
    return learner == null ? List.of() : answered(learner);
  }

  static List<Exchange> answered(Learner learner) {
    return learner.exchanges().stream().filter(exchange -> exchange.choice() != null).toList();
  }

  static List<Clip> clipsOf(List<Exchange> exchanges) {
    return exchanges.stream()
        .map(Exchange::question)
        .flatMap(question -> Stream.of(question.first(), question.second()))
        .distinct()
        .toList();
  }

  /** Returns the share of the environment's steps that the teacher saw. */
  double labelledStepShare() {
    return (double) origins.distinctSteps(clipsOf(answered())) / steps;
  }
}
