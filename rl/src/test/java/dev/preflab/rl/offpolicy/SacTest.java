package dev.preflab.rl.offpolicy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.preflab.core.BadInputException;
import dev.preflab.core.Seeds;
import dev.preflab.core.Settings;
import dev.preflab.core.Threads;
import dev.preflab.nn.Matrix;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Environment;
import dev.preflab.rl.EpisodeRecorder;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.rl.Simulator;
import dev.preflab.rl.SimulatorBatch;
import dev.preflab.rl.Spaces;
import dev.preflab.rl.StepReward;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SacTest {
  private static final Seeds SEEDS = new Seeds(1);
  private static final SacSettings SMALL =
      settings(
          "envs=2 steps-per-env=200 random-steps=400 batch-size=32 actor-width=16 critic-width=32 learning-rate=0.003 gamma=0.9");

  /** Takes settings as {@code "gamma=0.5 tau=1"}. */
  static SacSettings settings(String text) {
    Map<String, String> given = new HashMap<>();
    for (String pair : text.split(" ", -1)) {
      given.put(
          "sac." + pair.substring(0, pair.indexOf('=')), pair.substring(pair.indexOf('=') + 1));
    }
    return new Settings(given).section("sac", SacSettings.STANDARD);
  }

  private static Spaces spaces(float low, float high) {
    return Spaces.of(
        List.of("x"), new ActionSpace.Continuous(List.of("push"), List.of(low), List.of(high)));
  }

  /** Pays the same on each step, and ends 5 full pushes from its start, either way. */
  private static final class Corridor implements Simulator {
    private final double pay;
    private double place;

    Corridor(double pay) {
      this.pay = pay;
    }

    @Override
    public Spaces spaces() {
      return SacTest.spaces(-1, 1);
    }

    @Override
    public int timeLimit() {
      return 40;
    }

    @Override
    public void reset(RandomGenerator random) {
      place = 0;
    }

    @Override
    public double step(float[] actions, int from, RandomGenerator random) {
      place += actions[from];
      return pay;
    }

    @Override
    public boolean terminated() {
      return Math.abs(place) > 4.1;
    }

    @Override
    public void observe(float[] target, int at) {
      target[at] = (float) (5000 + 300 * place);
    }
  }

  /** One step, which is better the nearer its action is to the best. */
  private record Aim(float low, float high, float best, boolean terminated) implements Simulator {
    @Override
    public Spaces spaces() {
      return SacTest.spaces(low, high);
    }

    @Override
    public int timeLimit() {
      return 1;
    }

    @Override
    public void reset(RandomGenerator random) {}

    @Override
    public double step(float[] actions, int from, RandomGenerator random) {
      assertThat(actions[from]).isBetween(low, high);
      return -Math.pow(actions[from] - best, 2);
    }

    @Override
    public void observe(float[] target, int at) {
      target[at] = 1;
    }
  }

  private static Environment open(Supplier<Simulator> task) {
    return SimulatorBatch.of(task).open(SMALL.envs());
  }

  private static Sac trained(Supplier<Simulator> task, StepReward reward, int iterations) {
    var sac = new Sac(SMALL, open(task), SEEDS, null, List.of(), List.of());
    if (reward != null) {
      sac.learnFrom(reward);
    }
    for (int i = 0; i < iterations; i++) {
      sac.iterate();
    }
    return sac;
  }

  private static RecordedEpisode play(Sac sac, Supplier<Simulator> task) {
    return EpisodeRecorder.record(SimulatorBatch.of(task), sac.policy().mostLikely(), 1, SEEDS)
        .recorded()
        .getFirst();
  }

  private static StepReward constant(float pay) {
    return (steps, rewards) -> Arrays.fill(rewards, 0, steps.count(), pay);
  }

  @ParameterizedTest
  @CsvSource({"-1e-6,5", "-1e6,5", "1e-6,40", "1e6,40"})
  void itEndsSoonIfStepsCostAndLastsIfTheyPayAtAnyScale(double pay, int length) {
    Supplier<Simulator> task = () -> new Corridor(pay);
    assertThat(play(trained(task, null, 12), task).episode().length()).isEqualTo(length);
  }

  @ParameterizedTest
  @CsvSource({"1000,1010,1007,0.5", "-Infinity,Infinity,-2,0.3", "20,3e38,22,0.3", "4,4,4,0"})
  void itFindsTheBestActionInAnyBox(float low, float high, float best, float tolerance) {
    Supplier<Simulator> task = () -> new Aim(low, high, best, true);
    assertThat(play(trained(task, null, 10), task).episode().actions().row(0)[0])
        .isCloseTo(best, within(tolerance));
  }

  /** A scaled reward is 0.1 here, and the entropy adds nothing to it. */
  @ParameterizedTest
  @CsvSource({"true,0.1", "false,1"})
  void aTimeLimitKeepsTheFutureValueAndATerminationDoesNot(boolean terminates, double value) {
    Sac sac = trained(() -> new Aim(-1, 1, 0, terminates), constant(3), 20);
    assertThat(
            (double)
                sac.update().critics().getFirst().network().forward(new Matrix(1, 2)).get(0, 0))
        .isCloseTo(value, within(0.05 * value));
  }

  @Test
  void aRestartLearnsAnotherRewardFromTheReplayAlone() {
    Supplier<Simulator> task = () -> new Corridor(1);
    Sac sac = trained(task, constant(-1), 8);
    assertThat(play(sac, task).terminated()).isTrue();
    sac.learnFrom(constant(1));
    sac.startAgain();
    assertThat(sac.steps()).isEqualTo(8 * 400);
    assertThat(play(sac, task).terminated()).isFalse();
  }

  @Test
  void everyStepIsKeptOnceInItsEpisode() {
    Sac sac = trained(() -> new Corridor(1), null, 2);
    int steps = 0;
    for (List<RecordedEpisode> episodes : List.of(sac.episodes(), sac.episodesInProgress())) {
      for (RecordedEpisode recorded : episodes) {
        float place = 0;
        for (int t = 0; t < recorded.episode().length(); t++, steps++) {
          assertThat(recorded.episode().observations().row(t)[0])
              .isCloseTo(5000 + 300 * place, within(0.01f));
          place += recorded.episode().actions().row(t)[0];
        }
        assertThat(recorded.finalObservation())
            .containsExactly(new float[] {5000 + 300 * place}, within(0.01f));
        assertThat(recorded.terminated()).isEqualTo(Math.abs(place) > 4.1);
      }
    }
    assertThat(steps).isEqualTo(800);
  }

  @Test
  void aSavedStateGoesOnExactly() {
    Supplier<Simulator> task = () -> new Aim(-1, 1, 0.5f, false);
    Sac first = trained(task, null, 2);
    first.startAgain();
    var second = new Sac(SMALL, open(task), SEEDS, first.state(), first.episodes(), List.of());
    assertThat(second.iterate().valueLoss()).isEqualTo(first.iterate().valueLoss());
    assertThat(second.state()).usingRecursiveComparison().isEqualTo(first.state());
    assertThatThrownBy(
            () ->
                new Sac(settings("envs=2"), open(task), SEEDS, first.state(), List.of(), List.of()))
        .isInstanceOf(BadInputException.class);
  }

  @Test
  void twoThreadsGiveWhatOneDoes() {
    Supplier<Sac.State> run = () -> trained(() -> new Corridor(-1), null, 3).state();
    assertThat(Threads.run(2, run::get))
        .usingRecursiveComparison()
        .isEqualTo(Threads.run(1, run::get));
  }

  @Test
  void itSuitsOnlyContinuousActionsOnVectors() {
    assertThat(Sac.suits(Spaces.of(List.of("x"), ActionSpace.Discrete.of(2)))).isFalse();
    assertThat(Sac.suits(Spaces.ofImages(List.of(40, 40, 3), spaces(0, 1).actions()))).isFalse();
  }
}
