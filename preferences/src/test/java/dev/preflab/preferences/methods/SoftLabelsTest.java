package dev.preflab.preferences.methods;

import static org.assertj.core.api.Assertions.assertThat;

import dev.preflab.core.Progress;
import dev.preflab.core.Seeds;
import dev.preflab.core.Settings;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.preferences.loop.Recipe;
import dev.preflab.preferences.loop.TrainingSet;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Episode;
import dev.preflab.rl.Rows;
import dev.preflab.rl.Spaces;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SoftLabelsTest {
  @ParameterizedTest
  @ValueSource(strings = {"robust", "baseline-converged", "christiano"})
  void probabilitiesAreLearnedAsProbabilities(String method) {
    var random = new SplittableRandom(0);
    List<Preference> answers = new ArrayList<>();
    for (int pair = 0; pair < 300; pair++) {
      float first = random.nextFloat(-1, 1);
      float second = random.nextFloat(-1, 1);
      answers.add(
          new Preference(
              clip(first, random), clip(second, random), 1 / (1 + Math.exp(2 * (second - first)))));
    }
    Recipe recipe = Methods.named(method).recipe(Settings.defaults());
    var data =
        new TrainingSet(
            Spaces.of(List.of("x", "noise"), new ActionSpace.None()),
            answers,
            Preference.clipsOf(answers));
    double[] leads =
        recipe
            .trainer()
            .apply(new Seeds(0))
            .fit(data, recipe.pacing().fits(), Progress.NONE)
            .evaluator()
            .leads(answers);
    double error =
        IntStream.range(0, leads.length)
            .mapToDouble(i -> Math.abs(1 / (1 + Math.exp(-leads[i])) - answers.get(i).target()))
            .average()
            .orElseThrow();
    assertThat(error).isLessThan(0.05);
  }

  private static Clip clip(float x, RandomGenerator random) {
    return Clip.whole(new Episode(Rows.of(2, x, random.nextFloat()), Rows.empty(1)));
  }
}
