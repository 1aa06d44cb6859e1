package dev.preflab.rl.ppo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.preflab.core.Seeds;
import dev.preflab.rl.Part;
import dev.preflab.rl.Simulator;
import dev.preflab.rl.SimulatorBatch;
import dev.preflab.rl.Spaces;
import java.util.List;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;

class ActionKindsTest {
  /**
   * Pays for coming near 500, for the count 3 and for the choice -1, which lies among poor ones.
   */
  private static final class Levers implements Simulator {
    @Override
    public Spaces spaces() {
      return Spaces.of(
          List.of("x"),
          Part.actionSpace(
              List.of(
                  new Part(List.of("choice"), Part.Kind.CHOICE, List.of(-2.0), List.of(4.0)),
                  new Part(List.of("far"), Part.Kind.AMOUNTS, List.of(30.0), List.of(2000.0)),
                  new Part(List.of("count"), Part.Kind.COUNTS, List.of(0.0), List.of(9.0)))));
    }

    @Override
    public int timeLimit() {
      return 1;
    }

    @Override
    public void reset(RandomGenerator random) {}

    @Override
    public double step(float[] actions, int from, RandomGenerator random) {
      assertThat(actions[from + 2]).isEqualTo((float) Math.rint(actions[from + 2]));
      return (actions[from] == -1 ? 1 : 0)
          - Math.abs(actions[from + 1] - 500) / 500
          - Math.abs(actions[from + 2] - 3) / 3;
    }

    @Override
    public void observe(float[] target, int at) {
      target[at] = 1;
    }
  }

  @Test
  void choicesCountsAndFarAmountsAreLearnedTogether() {
    var ppo = new Ppo(PpoSettings.STANDARD, SimulatorBatch.of(Levers::new).open(8), new Seeds(0));
    while (ppo.steps() < 40_000) {
      ppo.iterate(RewardSource.TRUE);
    }
    float[] action = new float[3];
    ppo.policy().mostLikely().act(new float[] {1}, action);
    assertThat(action[0]).isEqualTo(-1);
    assertThat(action[1]).isCloseTo(500, within(100f));
    assertThat(action[2]).isEqualTo(3);
  }
}
