package dev.preflab.preferences.robust;

import static org.assertj.core.api.Assertions.assertThat;

import dev.preflab.core.Progress;
import dev.preflab.core.Seeds;
import dev.preflab.core.Settings;
import dev.preflab.preferences.clips.Choice;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Clips;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.preferences.formula.FormulaText;
import dev.preflab.preferences.loop.Question;
import dev.preflab.preferences.loop.Teacher;
import dev.preflab.preferences.loop.TrainingSet;
import dev.preflab.preferences.methods.Methods;
import dev.preflab.preferences.model.Agreement;
import dev.preflab.preferences.model.RewardModel;
import dev.preflab.preferences.teachers.SimulatedTeacher;
import dev.preflab.preferences.teachers.TeacherPreset;
import dev.preflab.session.Toy;
import dev.preflab.session.offline.OfflineLearning;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RobustTest {
  private static Toy confounded(long seed, double holds) {
    return Toy.of(
        300,
        5,
        8,
        seed,
        (row, random) -> {
          Toy.gaussian(row, random);
          row[2] = random.nextDouble() < holds ? row[5] * row[1] + 0.2f * row[2] : row[2];
        },
        row -> row[5] * row[1]);
  }

  @Test
  void itPrefersTheCauseToAnEasierCopyOfTheReward() {
    RewardModel model =
        confounded(1, 0.9).teach("robust", 200, TeacherPreset.ORACLE).model().orElseThrow();
    assertThat(confounded(2, 0).correlation(model)).isGreaterThan(0.95);
  }

  @Test
  void itFindsARelationDespiteWrongAnswersAndTies() {
    Toy toy = Toy.of(300, 12, 7, 3, Toy::dice, row -> row[6] == row[0] && row[2] == row[4] ? 1 : 0);
    assertThat(
            toy.correlation(toy.teach("robust", 150, TeacherPreset.MISTAKE).model().orElseThrow()))
        .isGreaterThan(0.95);
  }

  @Test
  void itLearnsAWeightOnEveryColumnWhateverTheirUnits() {
    Toy toy =
        Toy.of(
            300,
            3,
            16,
            4,
            (row, random) ->
                IntStream.range(0, 16)
                    .forEach(
                        i -> row[i] = (float) ((random.nextGaussian() + i) * Math.pow(10, i - 8))),
            row ->
                IntStream.range(0, 16)
                    .mapToDouble(i -> row[i] * Math.pow(10, 8 - i) * (i % 2 - 0.5))
                    .sum());
    assertThat(
            toy.correlation(toy.teach("robust", 150, TeacherPreset.ORACLE).model().orElseThrow()))
        .isGreaterThan(0.95);
  }

  @Test
  void dataThatNeverVariesGivesAFlatReward() {
    Toy toy = Toy.of(10, 3, 2, 5, (row, _) -> Arrays.fill(row, 1), _ -> 0);
    assertThat(
            toy.teach("robust", 12, TeacherPreset.ORACLE)
                .model()
                .orElseThrow()
                .evaluator()
                .returns(toy.clips()))
        .containsOnly(0);
  }

  /** Answers by a wish about whole clips, with one answer in ten flipped. */
  private static RewardModel taught(Toy toy, ToDoubleFunction<double[][]> wish) {
    ToDoubleFunction<Clip> worth =
        clip ->
            wish.applyAsDouble(
                IntStream.range(0, clip.episode().observations().width())
                    .mapToObj(
                        column ->
                            IntStream.range(0, clip.length())
                                .mapToDouble(t -> clip.episode().observations().row(t)[column])
                                .toArray())
                    .toArray(double[][]::new));
    Teacher teacher =
        question ->
            (worth.applyAsDouble(question.first()) > worth.applyAsDouble(question.second()))
                    != (question.id() % 10 == 3)
                ? Choice.FIRST
                : Choice.SECOND;
    return OfflineLearning.learn(
            Methods.named("robust").recipe(Settings.defaults()),
            toy.source(),
            teacher,
            160,
            new Seeds(7),
            Progress.NONE,
            _ -> {})
        .model()
        .orElseThrow();
  }

  @Test
  void itSaysInWordsHowAnEpisodeEndsAndWhetherSomethingEverHappened() {
    RewardModel model =
        taught(
            Toy.of(300, 8, 5, 6, Toy::gaussian, _ -> 0),
            columns ->
                columns[1][7]
                    - (DoubleStream.of(columns[3]).anyMatch(value -> value < -1.5) ? 2.5 : 0));
    assertThat(FormulaText.of(model))
        .contains("* c1 at the end")
        .containsPattern("once, if c3 ever falls below -1\\.[45]");
  }

  @Test
  void itFindsTheJerkOfAGroupOfColumns() {
    RewardModel model =
        taught(
            Toy.of(300, 8, 9, 7, Toy::gaussian, _ -> 0),
            columns ->
                -IntStream.range(4, 8)
                    .mapToDouble(
                        column ->
                            IntStream.range(1, 8)
                                .mapToDouble(
                                    t -> Math.pow(columns[column][t] - columns[column][t - 1], 2))
                                .sum())
                    .sum());
    assertThat(FormulaText.lines(model).getFirst().text())
        .startsWith("-")
        .endsWith("sum_squares(change(c4, c5, c6, c7)) at each step");
  }

  @Test
  void aChangeThatOnlyGoesAlongWithTheGoalGetsNoTerm() {
    float[] total = {0};
    Toy toy =
        Toy.of(
            300,
            6,
            5,
            8,
            (row, random) -> {
              Toy.gaussian(row, random);
              row[4] = total[0] += row[0] * row[1] + 0.3f * row[4];
            },
            row -> row[0] * row[1]);
    RewardModel model = toy.teach("robust", 200, TeacherPreset.MISTAKE).model().orElseThrow();
    assertThat(model.evaluator().seesTime()).isFalse();
    assertThat(toy.correlation(model)).isGreaterThan(0.95);
  }

  @Test
  void howARaterAttendsToClipsIsLearnedAndNotPaid() {
    Toy toy = Toy.of(60, 100, 4, 9, Toy::gaussian, row -> row[2]);
    List<Clip> clips = Clips.cut(toy.dataset().episodes(), 20);
    Teacher forgetful =
        SimulatedTeacher.of(TeacherPreset.MYOPIC.defaults(), toy.dataset(), clips, new Seeds(1));
    List<Preference> answers =
        IntStream.range(1, 300)
            .mapToObj(i -> new Question(i, clips.get(i), clips.get((7 * i + 11) % 300), ""))
            .flatMap(
                question ->
                    Preference.of(question.first(), question.second(), forgetful.answer(question))
                        .stream())
            .toList();
    var trainer = new RobustTrainer(RobustSettings.STANDARD, new Seeds(1));
    var data = new TrainingSet(toy.dataset().spaces(), answers.subList(0, 150), clips);
    RewardModel model = trainer.fit(data);
    List<Preference> fresh = answers.subList(150, answers.size());
    assertThat(model.evaluator().seesTime()).isFalse();
    assertThat(toy.correlation(model)).isGreaterThan(0.95);
    assertThat(Agreement.of(trainer.predict(data, 1, false, fresh), fresh).accuracy())
        .isGreaterThan(Agreement.of(model, fresh).accuracy() + 0.05);
  }
}
