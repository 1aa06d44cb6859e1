package dev.preflab.preferences.loop;

import dev.preflab.preferences.model.RewardModel;
import java.util.function.Consumer;

/** Drives a learner on a fixed pool: Algorithm 1 of the IMPEC paper, for any strategy. */
public final class EpochSchedule {
  private EpochSchedule() {}

  /** Spends the whole budget and returns the last model. The listener hears of every fit. */
  public static RewardModel run(Learner learner, Teacher teacher, Consumer<RewardModel> listener) {
    Pacing pacing = learner.recipe().pacing();
    askUpTo(pacing.askedAfter(0, learner.budget()), learner, teacher);
    for (int round = 1; round <= pacing.rounds(); round++) {
      if (!learner.answers().isEmpty()) {
        listener.accept(learner.fit());
      }
      askUpTo(pacing.askedAfter(round, learner.budget()), learner, teacher);
    }
    for (int fit = 0; fit < pacing.finalFits(); fit++) {
      listener.accept(learner.fit());
    }
    return learner.model().orElseThrow();
  }

  /** Asks and answers until this many questions have been asked in all. */
  public static void askUpTo(int total, Learner learner, Teacher teacher) {
    while (learner.asked() < Math.min(total, learner.budget())) {
      for (Question question : learner.ask(total - learner.asked())) {
        learner.answer(question.id(), teacher.answer(question));
      }
    }
  }
}
