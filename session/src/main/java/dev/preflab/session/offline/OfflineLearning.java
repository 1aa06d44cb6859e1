package dev.preflab.session.offline;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.Progress;
import dev.preflab.core.Sampling;
import dev.preflab.core.Seeds;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Clips;
import dev.preflab.preferences.clips.Feedback;
import dev.preflab.preferences.loop.Question;
import dev.preflab.preferences.loop.Recipe;
import dev.preflab.preferences.loop.Teacher;
import dev.preflab.session.Schedule;
import dev.preflab.session.Session;
import dev.preflab.session.log.AnswerLog;
import dev.preflab.session.source.ClipSource;
import dev.preflab.session.source.DatasetClips;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/**
 * Learning on recorded episodes, which is Algorithm 1 of the IMPEC paper for any method: some
 * random questions, then rounds of a fit and the questions that it chooses, then the last fits.
 */
public final class OfflineLearning {
  private final Session session;
  private final Runnable afterFit;
  private int round;

  /** Goes on from wherever the session is. The listener hears of every fit. */
  public OfflineLearning(Session session, Runnable afterFit) {
    this.session = session;
    this.afterFit = afterFit;
    if (session.log().asked() > 0 || !session.log().given().isEmpty()) {
      round = session.schedule().roundAfter(session.log().asked());
      session.refit(Progress.NONE);
    }
  }

  /** Learns from feedback that exists already, and from the columns that were said to decide it. */
  public static Session learn(
      Recipe recipe,
      DatasetClips data,
      List<? extends Feedback> answers,
      List<String> reasons,
      Seeds seeds,
      Progress progress) {
    Session session = over(recipe, data, answers, reasons, seeds);
    session.refit(progress);
    return session;
  }

  /** Returns the session that holds such feedback, before its fit. */
  public static Session over(
      Recipe recipe,
      DatasetClips data,
      List<? extends Feedback> answers,
      List<String> reasons,
      Seeds seeds) {
    require(
        !answers.isEmpty() && answers.size() <= Recipe.MAX_BUDGET,
        "give from 1 to %d answers, not %d".formatted(Recipe.MAX_BUDGET, answers.size()));
    List<Clip> pool =
        Sampling.atMost(
            Session.MAX_CANDIDATES,
            Clips.like(answers, data.dataset().episodes()),
            seeds.random("pool"));
    var session =
        new Session(
            recipe, data.cutInto(pool), AnswerLog.of(answers), Schedule.NO_QUESTIONS, seeds);
    session.log().guide(none -> none.withReasons(reasons));
    return session;
  }

  /** Learns by spending a budget on a teacher. The listener gets the session after every fit. */
  public static Session learn(
      Recipe recipe,
      ClipSource source,
      Teacher teacher,
      int budget,
      Seeds seeds,
      Progress progress,
      Consumer<Session> listener) {
    return learn(recipe, source, List.of(), teacher, budget, seeds, progress, listener);
  }

  /** The same, on top of feedback that exists already. */
  public static Session learn(
      Recipe recipe,
      ClipSource source,
      List<Feedback> given,
      Teacher teacher,
      int budget,
      Seeds seeds,
      Progress progress,
      Consumer<Session> listener) {
    recipe.checkBudget(budget);
    var session =
        new Session(
            recipe,
            source,
            AnswerLog.of(given),
            Schedule.of(recipe.pacing(), budget),
            seeds.child("learner"));
    var fits = new AtomicInteger();
    var learning =
        new OfflineLearning(
            session,
            () -> {
              listener.accept(session);
              progress.report("Reward", fits.incrementAndGet(), recipe.pacing().fits());
            });
    for (Optional<Question> next = learning.next(); next.isPresent(); next = learning.next()) {
      session.answer(next.get(), "", teacher);
    }
    for (int fit = 0; fit < recipe.pacing().finalFits(); fit++) {
      learning.fit();
    }
    return session;
  }

  /** Returns the question to answer now, after any fits that it waits for; none once all are. */
  public Optional<Question> next() {
    while (true) {
      Optional<Question> question = session.next(session.schedule().askedAfter(round));
      if (question.isPresent() || round >= session.schedule().rounds()) {
        return question;
      }
      round++;
      fit();
    }
  }

  private void fit() {
    session.fit();
    if (session.model().isPresent()) {
      afterFit.run();
    }
  }
}
