package dev.preflab.labelling.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.preflab.core.Seeds;
import dev.preflab.labelling.Walks;
import dev.preflab.labelling.desk.Demand;
import dev.preflab.preferences.clips.Choice;
import dev.preflab.preferences.clips.Clips;
import dev.preflab.preferences.loop.EpochSchedule;
import dev.preflab.preferences.loop.Learner;
import dev.preflab.preferences.loop.Question;
import dev.preflab.preferences.loop.Teacher;
import dev.preflab.rl.Dataset;
import java.util.ArrayDeque;
import java.util.Deque;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PacedQuestionsTest {
  private static final Teacher ORACLE =
      question ->
          Walks.worth(question.first()) > Walks.worth(question.second())
              ? Choice.FIRST
              : Choice.SECOND;

  private final Dataset data = Walks.first(40);

  private Learner learner(String method) {
    return new Learner(
        Walks.recipe(method), data.spaces(), Clips.whole(data.episodes()), 40, new Seeds(3));
  }

  /** Plays a lone rater, and the desk's thread between their steps. */
  private static void rate(Learner learner, PacedQuestions source, boolean scripted) {
    Deque<Question> stock = new ArrayDeque<>();
    for (int turn = 0; turn < 1000; turn++) {
      stock.addAll(
          source.open(
              new Demand(stock.size(), stock.size(), 1, stock.isEmpty() ? 1 : 0, scripted)));
      Question shown = stock.poll();
      if (shown != null) {
        stock.addAll(source.open(new Demand(stock.size(), stock.size() + 1, 1, 0, scripted)));
        learner.answer(shown.id(), ORACLE.answer(shown));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"baseline", "impec", "infogain"})
  void aScriptIsAskedWhatASimulatedRunAsks(String method) {
    Learner simulated = learner(method);
    EpochSchedule.run(simulated, ORACLE, _ -> {});
    Learner served = learner(method);
    rate(served, new PacedQuestions(served, Runnable::run), true);
    assertThat(served.exchanges()).isEqualTo(simulated.exchanges());
  }

  @Test
  void aPersonsChainIsNotDilutedByPairsAskedAhead() {
    Learner learner = learner("impec");
    rate(learner, new PacedQuestions(learner, Runnable::run), false);
    assertThat(learner.exchanges().subList(20, 40))
        .allMatch(exchange -> exchange.question().note().startsWith("chain"));
  }

  @ParameterizedTest
  @CsvSource({"false, 40", "true, 20"})
  void aFitThatNeverEndsHoldsUpAScriptButNoPerson(boolean scripted, int answers) {
    Learner learner = learner("infogain");
    rate(learner, new PacedQuestions(learner, _ -> {}), scripted);
    assertThat(learner.answers()).hasSize(answers);
  }
}
