package dev.preflab.preferences.loop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.preflab.core.BadInputException;
import dev.preflab.preferences.clips.Choice;
import dev.preflab.preferences.methods.Method;
import dev.preflab.preferences.methods.Methods;
import dev.preflab.preferences.teachers.TeacherPreset;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LearnerTest {
  private final Toy toy = Toy.of(40, 4, 3, 1, Toy::dice, row -> row[0]);

  static Stream<String> methods() {
    return Methods.all().stream().map(Method::name);
  }

  @ParameterizedTest
  @MethodSource("methods")
  void everyMethodSpendsItsBudgetExactlyAndReplaysFromItsLog(String method) {
    Learner learner = toy.teach(method, 37, TeacherPreset.MISTAKE);
    assertThat(learner.asked()).isEqualTo(37);
    assertThat(learner.ask(5)).isEmpty();
    Learner replayed = toy.learner(method, 37);
    learner.log().forEach(replayed::apply);
    assertThat(replayed.trainingSet().preferences()).isEqualTo(learner.trainingSet().preferences());
  }

  @Test
  void methodsShareTheirOpeningQuestions() {
    assertThat(toy.learner("impec", 40).ask(20)).isEqualTo(toy.learner("baseline", 40).ask(20));
  }

  @Test
  void aRetractionOpensTheQuestionAgain() {
    Learner learner = toy.learner("baseline", 5);
    learner.ask(2);
    learner.answer(1, Choice.FIRST);
    learner.answer(0, Choice.SKIP);
    assertThat(learner.answers()).hasSize(1);
    learner.apply(new LogEntry.Retracted(1));
    assertThat(learner.answers()).isEmpty();
    assertThat(learner.exchanges().get(1).choice()).isNull();
  }

  @Test
  void aBudgetTooSmallIsRefused() {
    assertThatThrownBy(() -> toy.learner("impec", 3))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("at least 4");
  }
}
