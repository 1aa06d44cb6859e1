package dev.preflab.labelling.session;

import dev.preflab.labelling.desk.Demand;
import dev.preflab.labelling.desk.QuestionSource;
import dev.preflab.preferences.loop.Learner;
import dev.preflab.preferences.loop.Pacing;
import dev.preflab.preferences.loop.Question;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/**
 * Spreads a method's questions and fits as a simulated run does, with the fits in the background.
 * People never wait for one: when their stock runs out, they get questions from the last model. A
 * lone script does wait, since it would otherwise spend the budget before anything was learned.
 */
final class PacedQuestions implements QuestionSource {
  /** A longer round is asked in parts, so that few questions predate a change of the data. */
  private static final int MAX_BATCH = 16;

  private final Learner learner;
  private final Pacing pacing;
  private final Executor background;
  private int fits;
  private CompletableFuture<?> fitting = CompletableFuture.completedFuture(null);

  PacedQuestions(Learner learner, Executor background) {
    this.learner = learner;
    this.pacing = learner.recipe().pacing();
    this.background = background;
  }

  @Override
  public List<Question> open(Demand demand) {
    int asked = learner.asked();
    if (asked >= learner.budget()) {
      return List.of();
    }
    boolean stockIsLow =
        demand.scripted() ? demand.open() == 0 : demand.ready() <= demand.reserve();
    if (fitting.isDone() && asked >= quota(fits) && stockIsLow) {
      fits++;
      // A fit that fails leaves the last model in place. The saved reward's own fit reports it.
      fitting = CompletableFuture.runAsync(learner::fit, background);
    }
    int allowed = quota(fitting.isDone() ? fits : fits - 1) - asked;
    int wanted = demand.shortfall();
    if (wanted <= 0 || (allowed <= 0 && demand.scripted())) {
      return List.of();
    }
    if (asked >= quota(0)) {
      wanted = Math.max(wanted, Math.min(allowed, MAX_BATCH));
    }
    return demand.waiting() > 0 ? learner.ask(wanted) : learner.askAhead(wanted);
  }

  /** Returns how many questions a simulated run has asked when it starts the fit after these. */
  private int quota(int fitsDone) {
    return pacing.askedAfter(fitsDone, learner.budget());
  }
}
