package dev.preflab.tasks.grid;

import static org.assertj.core.api.Assertions.assertThat;

import dev.preflab.core.Seeds;
import dev.preflab.rl.Agent;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.Environment;
import dev.preflab.rl.EpisodeRecorder;
import dev.preflab.rl.RecordedEpisode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class GridPixelsTest {
  private static Dataset play(Environment.Factory factory, int choices) {
    var random = new SplittableRandom(1);
    Agent agent =
        (_, actions) ->
            IntStream.range(0, actions.length).forEach(i -> actions[i] = random.nextInt(choices));
    return EpisodeRecorder.record(factory, agent, 40, new Seeds(2));
  }

  @ParameterizedTest
  @EnumSource(GridTask.class)
  void picturesFollowFromStatesAndShowThePoseTheWaterAndTheReward(GridTask task) {
    var rules = new GridRules(task, new Confounds(true, true, true, 0.5));
    var pixels = new GridPixels(rules);
    Dataset states = play(rules.test(), rules.actionCount());
    Dataset pictures = pixels.draw(states);
    assertThat(play(pixels.test(), rules.actionCount()).keys()).isEqualTo(pictures.keys());

    Map<Object, List<Float>> shown = new HashMap<>();
    for (int i = 0; i < states.recorded().size(); i++) {
      RecordedEpisode item = states.recorded().get(i);
      for (int step = 0; step < item.episode().length(); step++) {
        float[] state = item.episode().observations().row(step);
        List<Float> facts =
            List.of(state[0], state[1], state[2], state[state.length - 1], item.rewards()[step]);
        Object picture = pictures.episodes().get(i).observations().identity(step);
        assertThat(shown.computeIfAbsent(picture, _ -> facts)).isEqualTo(facts);
      }
    }
  }
}
