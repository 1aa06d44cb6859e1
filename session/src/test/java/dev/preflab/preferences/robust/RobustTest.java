package dev.preflab.preferences.robust;

import static org.assertj.core.api.Assertions.assertThat;

import dev.preflab.preferences.model.RewardModel;
import dev.preflab.preferences.teachers.TeacherPreset;
import dev.preflab.session.Toy;
import java.util.Arrays;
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
}
