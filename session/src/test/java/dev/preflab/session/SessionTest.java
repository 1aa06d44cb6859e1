package dev.preflab.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.preflab.core.BadInputException;
import dev.preflab.core.Progress;
import dev.preflab.preferences.clips.Answer;
import dev.preflab.preferences.clips.Choice;
import dev.preflab.preferences.loop.Question;
import dev.preflab.preferences.loop.Teacher;
import dev.preflab.preferences.methods.Method;
import dev.preflab.preferences.methods.Methods;
import dev.preflab.preferences.teachers.TeacherPreset;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SessionTest {
  private final Toy toy = Toy.of(40, 4, 3, 1, Toy::dice, row -> row[0]);
  private final Teacher oracle = toy.teacher(TeacherPreset.ORACLE);

  static Stream<String> methods() {
    return Methods.all().stream().map(Method::name);
  }

  @ParameterizedTest
  @MethodSource("methods")
  @Tag("slow")
  void everyMethodSpendsItsBudgetExactly(String method) {
    Session session = toy.teach(method, 37, TeacherPreset.MISTAKE);
    assertThat(session.log().answered()).hasSize(37);
    assertThat(session.ask(5)).isEmpty();
  }

  @Test
  void methodsShareTheirOpeningQuestions() {
    assertThat(toy.session("impec", 40).ask(20)).isEqualTo(toy.session("baseline", 40).ask(20));
  }

  @ParameterizedTest
  @MethodSource("methods")
  @Tag("slow")
  void anUndoneAnswerLeavesNoTrace(String method) {
    Session misled = toy.session(method, 40);
    Toy.askUpTo(8, misled, oracle);
    Question last = misled.next(9).orElseThrow();
    misled.answer(
        last.id(), "", oracle.answer(last) == Choice.FIRST ? Choice.SECOND : Choice.FIRST, "");
    misled.fit();
    misled.undo(last.id(), "");
    misled.fit();

    Session clean = toy.session(method, 40);
    Toy.askUpTo(8, clean, oracle);
    clean.refit(Progress.NONE);
    assertThat(returns(misled)).isEqualTo(returns(clean));
    assertThat(misled.next(9)).contains(last);
  }

  private double[] returns(Session session) {
    return session.model().orElseThrow().evaluator().returns(toy.clips());
  }

  @Test
  void undoingTheOnlyAnswerRemovesTheReward() {
    Session session = toy.session("robust", 40);
    Toy.askUpTo(1, session, _ -> Choice.FIRST);
    session.fit();
    assertThat(session.reward()).isPresent();
    session.undo(0, "");
    session.fit();
    assertThat(session.reward()).isEmpty();
  }

  @Test
  void aScriptWaitsForEachRoundsFitAndPeopleDoNot() {
    Session session = toy.session("robust", 100);
    Toy.askUpTo(25, session, oracle);
    assertThat(session.due(true)).isEqualTo(25);
    assertThat(session.due(false)).isEqualTo(100);
    session.fit();
    assertThat(session.due(true)).isEqualTo(32);
  }

  @Test
  void anAnswerOfAnotherKindIsRefused() {
    Session session = toy.session("robust", 40);
    session.ask(1);
    assertThatThrownBy(() -> session.answer(0, "", new Answer.Score(3), ""))
        .hasMessageContaining("does not fit");
    assertThat(session.log().answered()).isEmpty();
  }

  @Test
  void aBudgetTooSmallIsRefused() {
    assertThatThrownBy(() -> toy.teach("impec", 3, TeacherPreset.ORACLE))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("at least 4");
  }

  @Test
  void aBackgroundFitThatRunsOutOfMemorySaysSo() {
    var fitter =
        new Fitter(
            () -> 0,
            () -> {
              throw new OutOfMemoryError("Java heap space");
            },
            Duration.ZERO,
            () -> false);
    assertThatThrownBy(fitter::close).hasRootCauseInstanceOf(OutOfMemoryError.class);
    assertThatThrownBy(fitter::check).hasRootCauseMessage("Java heap space");
  }
}
