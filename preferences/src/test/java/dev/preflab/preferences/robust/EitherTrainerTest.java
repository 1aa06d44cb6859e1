package dev.preflab.preferences.robust;

import static org.assertj.core.api.Assertions.assertThat;

import dev.preflab.core.Seeds;
import dev.preflab.core.Settings;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.preferences.loop.Trainer;
import dev.preflab.preferences.loop.TrainingSet;
import dev.preflab.preferences.methods.Methods;
import dev.preflab.preferences.model.RewardModel;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Episode;
import dev.preflab.rl.Rows;
import dev.preflab.rl.Spaces;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EitherTrainerTest {
  @ParameterizedTest
  @CsvSource({"120, 2, 0.5, 3", "120, 20, 0.5, 24", "60, 2, 0.5, 24", "120, 2, 1, 24"})
  void networksTakeOverOnlyWithManyTiesAmongManyAnswersOnFractions(
      int answers, int tieEvery, float unit, int members) {
    var random = new SplittableRandom(0);
    List<Clip> clips =
        Stream.generate(
                () -> Clip.whole(new Episode(Rows.of(1, unit * random.nextInt(9)), Rows.empty(1))))
            .limit(2L * answers)
            .toList();
    List<Preference> preferences =
        IntStream.range(0, answers)
            .mapToObj(
                i ->
                    new Preference(
                        clips.get(2 * i), clips.get(2 * i + 1), i % tieEvery == 0 ? 0.5 : 1))
            .toList();
    Trainer trainer =
        Methods.named("robust")
            .recipe(Settings.defaults().with("robust.most-ties", 0.15))
            .trainer()
            .apply(new Seeds(1));
    RewardModel model =
        trainer.fit(
            new TrainingSet(Spaces.of(List.of("x"), new ActionSpace.None()), preferences, clips));
    assertThat(model.members()).isEqualTo(members);
  }
}
