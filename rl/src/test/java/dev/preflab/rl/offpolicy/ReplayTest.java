package dev.preflab.rl.offpolicy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.preflab.core.BadInputException;
import dev.preflab.core.Seeds;
import dev.preflab.nn.Scaling;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Episode;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.rl.Rows;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReplayTest {
  private static final ActionBox BOX =
      ActionBox.of(new ActionSpace.Continuous(List.of("push"), List.of(100f), List.of(104f)));

  private final Batch batch = new Batch(400, 1, 1);

  /** Its observations count up from the first, and every step earns 7. */
  private static RecordedEpisode episode(int first, int length, boolean terminated) {
    float[] observations = new float[length];
    float[] actions = new float[length];
    float[] rewards = new float[length];
    IntStream.range(0, length).forEach(t -> observations[t] = first + t);
    Arrays.fill(actions, 103);
    Arrays.fill(rewards, 7);
    var steps = new Episode(Rows.of(1, observations), Rows.of(1, actions));
    return new RecordedEpisode(
        "",
        new Episode(steps.observations(), steps.actions(), Episode.End.of(terminated)),
        rewards,
        new float[] {first + length});
  }

  private static Replay replay(String settings) {
    return new Replay(SacTest.settings(settings), BOX, ReplayReward.TRUE);
  }

  /** Maps each sampled observation to its return in hundredths, its discount and the next one. */
  private Map<Float, List<Number>> sample(Replay replay) {
    replay.sample(new Seeds(1).random(), Scaling.uniform(1, 1), batch);
    Map<Float, List<Number>> steps = new TreeMap<>();
    for (int row = 0; row < batch.size(); row++) {
      assertThat(batch.actions().get(row, 0)).isEqualTo(0.5f);
      steps.put(
          batch.observations().get(row, 0),
          List.of(
              Math.round(100 * batch.returns()[row]),
              batch.discounts()[row],
              batch.nextObservations().get(row, 0)));
    }
    return steps;
  }

  @Test
  void returnsStopAtAnEpisodesEndAndOnlyATerminationHasNoFuture() {
    Replay replay = replay("gamma=0.5 return-steps=2");
    replay.add(List.of(episode(0, 3, true), episode(4, 2, false)), List.of(episode(7, 1, false)));
    assertThat(sample(replay))
        .isEqualTo(
            Map.of(
                0f, List.of(15, 0.25f, 2f),
                1f, List.of(15, 0f, 3f),
                2f, List.of(10, 0f, 3f),
                4f, List.of(15, 0.25f, 6f),
                5f, List.of(10, 0.5f, 6f),
                7f, List.of(10, 0.5f, 8f)));
  }

  @Test
  void anotherRewardReplacesTheFirstOnEveryStep() {
    Replay replay = replay("return-steps=1");
    replay.add(List.of(episode(0, 1, true)), List.of(episode(2, 1, false)));
    replay.relabel(recorded -> new float[] {recorded.terminated() ? -1e6f : 7e6f});
    // Their root mean square is 5e6.
    assertThat(sample(replay).values()).map(List::getFirst).containsExactly(-2, 14);
    assertThatThrownBy(() -> replay.relabel(_ -> new float[] {Float.NaN}))
        .isInstanceOf(BadInputException.class);
  }

  @Test
  void theOldestEpisodesAreForgottenAndThoseInProgressReplaced() {
    Replay replay = replay("replay-steps=4");
    replay.add(List.of(episode(0, 2, true)), List.of(episode(2, 1, false)));
    replay.add(List.of(episode(2, 2, true), episode(5, 1, true)), List.of(episode(7, 1, false)));
    assertThat(sample(replay)).containsOnlyKeys(2f, 3f, 5f, 7f);
    assertThat(replay.endedEpisodes()).hasSize(2);
  }

  @Test
  void recentStepsGetTheirShare() {
    Replay replay = replay("recent-share=0.5");
    replay.add(List.of(episode(-270_000, 270_000, false), episode(1, 30_000, false)), List.of());
    double recent = 0;
    replay.sample(new Seeds(1).random(), Scaling.uniform(1, 1), batch);
    for (float observation : batch.observations().toArray()) {
      recent += observation > 0 ? 1.0 / batch.size() : 0;
    }
    assertThat(recent).isCloseTo(0.5 + 0.5 * 0.1, within(0.03));
  }
}
