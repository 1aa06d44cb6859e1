package dev.preflab.session.online;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.preflab.core.Seeds;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Simulator;
import dev.preflab.rl.SimulatorBatch;
import dev.preflab.rl.Spaces;
import dev.preflab.rl.Transition;
import dev.preflab.session.Schedule;
import java.util.List;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;

class FixedLengthEpisodesTest {
  private static final int HORIZON = 70;

  /** Counts its steps, pays the count, and terminates at the fourth. */
  private static final class Counter implements Simulator {
    private int count;

    @Override
    public Spaces spaces() {
      return Spaces.of(List.of("count"), ActionSpace.Discrete.of(HORIZON));
    }

    @Override
    public int timeLimit() {
      return HORIZON;
    }

    @Override
    public void reset(RandomGenerator random) {
      count = 0;
    }

    @Override
    public double step(float[] actions, int from, RandomGenerator random) {
      return ++count;
    }

    @Override
    public boolean terminated() {
      return count == 4;
    }

    @Override
    public void observe(float[] target, int at) {
      target[at] = count;
    }
  }

  @Test
  void aTerminationShowsOnlyAsAPenaltyAndClipsRunAcrossIt() {
    var origins = new ClipOrigins();
    var cutter = new ClipCutter(new Counter().spaces(), 1, 30, HORIZON, 100, origins);
    var episodes =
        new FixedLengthEpisodes(SimulatorBatch.of(Counter::new).open(1), HORIZON, 10, cutter, null);
    var outcome = new Transition(1, 1);
    episodes.reset(new Seeds(0), outcome.observations());
    for (int t = 0; t < HORIZON; t++) {
      assertThat(outcome.observations()).containsExactly(t % 4);
      episodes.step(new float[] {t}, outcome);
      assertThat(outcome.terminated()).containsExactly(false);
      assertThat(outcome.truncated()).containsExactly(t == HORIZON - 1);
    }
    assertThat(outcome.finalObservations()).containsExactly(HORIZON % 4);
    assertThat(outcome.observations()).containsExactly(0);

    List<Clip> clips = cutter.take();
    assertThat(clips).extracting(origins::name).containsExactlyInAnyOrder("0@0", "0@30", "0@40");
    assertThat(origins.distinctSteps(clips)).isEqualTo(HORIZON);
    for (Clip clip : clips) {
      for (int step = 0; step < 30; step++) {
        int t = origins.of(clip).start() + step;
        assertThat(clip.episode().observations().row(step)).containsExactly(t % 4);
        assertThat(clip.episode().actions().row(step)).containsExactly(t);
        assertThat(origins.trueRewards(clip.episode())[step])
            .isEqualTo(t % 4 == 3 ? 4 - 10 : t % 4 + 1);
      }
    }
  }

  @Test
  void questionsComeAtThePapersFallingRate() {
    var schedule = new Schedule(0, 1_000_000, 100, 1100, 1000, 2e5);
    // One question a round, so the gap between two rounds is the inverse of the rate.
    double first = schedule.stepsAt(1);
    int half = schedule.roundsDueBy(200_000);
    assertThat((schedule.stepsAt(half + 1) - schedule.stepsAt(half)) / first)
        .isCloseTo(2, within(0.02));
    assertThat(schedule.askedAfter(schedule.roundsDueBy(900_000))).isEqualTo(1100);
  }
}
