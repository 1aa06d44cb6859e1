package dev.preflab.preferences.teachers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.preflab.core.Seeds;
import dev.preflab.preferences.clips.Choice;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.preferences.loop.Question;
import dev.preflab.rl.Episode;
import dev.preflab.rl.Rows;
import dev.preflab.testing.Shared;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

class SimulatedTeacherTest {
  private static final int QUESTIONS = 20_000;

  private final Map<Episode, float[]> rewards = new HashMap<>();

  private Clip clip(float... steps) {
    var rows = new Rows.Floats(new float[steps.length], 0, steps.length, 1);
    var episode = new Episode(rows, rows);
    rewards.put(episode, steps);
    return Clip.whole(episode);
  }

  /** Returns a teacher who has seen a mean return of 20. */
  private SimulatedTeacher teacher(TeacherPreset preset) {
    var teacher = new SimulatedTeacher(preset.defaults(), rewards::get, new Seeds(1));
    teacher.see(List.of(clip(10), clip(15, 15)));
    return teacher;
  }

  private Choice answer(TeacherPreset preset, Clip first, Clip second) {
    return teacher(preset).answer(new Question(0, first, second, ""));
  }

  private static double shareOfFirst(SimulatedTeacher teacher, Clip first, Clip second) {
    return IntStream.range(0, QUESTIONS)
        .map(id -> teacher.answer(new Question(id, first, second, "")) == Choice.FIRST ? 1 : 0)
        .average()
        .orElseThrow();
  }

  @ParameterizedTest
  @CsvSource({
    "ORACLE, 0.1, 1",
    "PAPER, 0.1, 0.7311",
    "PAPER, 1, 1",
    "NOISY, 1, 0.7311",
    "NOISY, 2, 0.8808",
    "MISTAKE, 0.1, 0.9",
    "MISTAKE, 19, 0.9"
  })
  void theBetterClipWinsAtTheRulesRateAndTheRestCountAsWrong(
      TeacherPreset preset, float lead, double rate) {
    SimulatedTeacher teacher = teacher(preset);
    double share = shareOfFirst(teacher, clip(lead), clip(0));
    assertThat(share).isCloseTo(rate, within(0.01));
    assertThat(
            teacher.countWrong(
                Stream.of(1.0, 0.5, 0.0, 0.0)
                    .map(target -> new Preference(clip(lead), clip(0), target))
                    .toList()))
        .isEqualTo(2);
    assertThat(shareOfFirst(teacher, clip(0), clip(lead))).isCloseTo(1 - rate, within(0.01));
  }

  @ParameterizedTest
  @EnumSource(names = {"PAPER", "ORACLE", "MISTAKE", "SKIP", "EQUAL"})
  void equalReturnsTie(TeacherPreset preset) {
    assertThat(answer(preset, clip(3, 1), clip(2, 2))).isEqualTo(Choice.TIE);
  }

  @Test
  void theNoisyTeacherTossesACoinForEqualReturns() {
    SimulatedTeacher teacher = teacher(TeacherPreset.NOISY);
    assertThat(shareOfFirst(teacher, clip(1), clip(1))).isCloseTo(0.5, within(0.01));
    assertThat(teacher.countWrong(List.of(new Preference(clip(1), clip(1), 0)))).isZero();
  }

  @Test
  void theMyopicTeacherDiscountsEarlySteps() {
    // The first of three steps counts 0.81.
    assertThat(answer(TeacherPreset.MYOPIC, clip(1, 0, 0), clip(0, 0, 0.80f)))
        .isEqualTo(Choice.FIRST);
    assertThat(answer(TeacherPreset.MYOPIC, clip(1, 0, 0), clip(0, 0, 0.82f)))
        .isEqualTo(Choice.SECOND);
  }

  @Test
  void skipsAndTiesBeginAtATenthOfTheMeanReturn() {
    assertThat(answer(TeacherPreset.SKIP, clip(2), clip(0))).isEqualTo(Choice.SKIP);
    assertThat(answer(TeacherPreset.SKIP, clip(0), clip(2.1f))).isEqualTo(Choice.SECOND);
    assertThat(answer(TeacherPreset.EQUAL, clip(10), clip(11.9f))).isEqualTo(Choice.TIE);
    assertThat(answer(TeacherPreset.EQUAL, clip(10), clip(12))).isEqualTo(Choice.SECOND);
  }

  @Test
  void onlyTheClipsOwnStepsCount() {
    Episode episode = clip(9, 0, 1, 0).episode();
    assertThat(answer(TeacherPreset.ORACLE, new Clip(episode, 1, 1), new Clip(episode, 2, 2)))
        .isEqualTo(Choice.SECOND);
  }

  @Test
  void anAnswerDoesNotDependOnTheOrderOfAsking() {
    List<Question> questions =
        IntStream.range(0, 50).mapToObj(id -> new Question(id, clip(1), clip(0), "")).toList();
    assertThat(
            questions.reversed().stream()
                .map(teacher(TeacherPreset.NOISY)::answer)
                .toList()
                .reversed())
        .contains(Choice.FIRST, Choice.SECOND)
        .isEqualTo(questions.stream().map(teacher(TeacherPreset.NOISY)::answer).toList());
  }

  @Test
  @Tag("reference")
  void probabilitiesMatchImitationsGatherer() {
    JsonNode recording = Shared.referenceJson("preference/gatherer.json");
    for (JsonNode result : recording.get("results")) {
      double discount = result.get("discount_factor").asDouble();
      for (int i = 0; i < recording.get("pairs").size(); i++) {
        double[] first = Shared.doubles(recording.get("pairs").get(i).get("rewards1"));
        double[] second = Shared.doubles(recording.get("pairs").get(i).get("rewards2"));
        double lead =
            IntStream.range(0, first.length)
                .mapToDouble(t -> Math.pow(discount, t) * (first[t] - second[t]))
                .sum();
        assertThat(SimulatedTeacher.probabilityOfFirst(lead, result.get("temperature").asDouble()))
            .isCloseTo(result.get("probabilities").get(i).asDouble(), within(2e-5));
      }
    }
  }
}
