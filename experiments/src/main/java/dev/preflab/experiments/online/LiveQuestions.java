package dev.preflab.experiments.online;

import dev.preflab.labelling.desk.Demand;
import dev.preflab.labelling.desk.QuestionSource;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.loop.Learner;
import dev.preflab.preferences.loop.Question;
import java.util.List;
import java.util.function.Consumer;

/**
 * Opens questions as people need them, but never far ahead of the label schedule, which would spend
 * the budget on an early policy. Each clip is stored and drawn before anyone sees it.
 */
final class LiveQuestions implements QuestionSource {
  /** Drawing a question takes about as long as a quick answer, so a few are kept ready. */
  private static final int LEAST_STOCK = 3;

  private final Learner learner;
  private final LabelSchedule schedule;
  private final LiveFitter fitter;
  private final Consumer<Clip> prepare;
  private volatile long steps;

  LiveQuestions(
      Learner learner, LabelSchedule schedule, LiveFitter fitter, Consumer<Clip> prepare) {
    this.learner = learner;
    this.schedule = schedule;
    this.fitter = fitter;
    this.prepare = prepare;
  }

  void reach(long stepsDone) {
    steps = stepsDone;
  }

  @Override
  public List<Question> open(Demand demand) {
    boolean low = demand.shortfall() > 0 || (!demand.scripted() && demand.ready() < LEAST_STOCK);
    if (!low) {
      return List.of();
    }
    // One at a time, since no question of a call is handed out until all of them are drawn.
    int wanted = Math.min(1, allowed(demand.scripted()) - learner.asked());
    return demand.waiting() > 0 ? learner.ask(wanted) : learner.askAhead(wanted);
  }

  private int allowed(boolean scripted) {
    if (learner.answers().isEmpty()) {
      // Without an answer there is no reward, so training cannot move the schedule on.
      return learner.budget();
    }
    int due = schedule.roundsDueBy(steps);
    if (!scripted) {
      return schedule.askedAfter(due + 1);
    }
    // A script answers at once, and would otherwise spend the budget during one fit.
    int batch =
        Math.ceilDiv(schedule.budget() - schedule.fromAsked(), Math.max(1, schedule.rounds()));
    return Math.min(
        schedule.askedAfter(due), Math.max(schedule.fromAsked(), fitter.answersFitted() + batch));
  }

  @Override
  public void prepare(Clip clip) {
    prepare.accept(clip);
  }
}
