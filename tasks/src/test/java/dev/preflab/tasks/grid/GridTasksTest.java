package dev.preflab.tasks.grid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.preflab.core.Seeds;
import dev.preflab.rl.Agent;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.Episode;
import dev.preflab.rl.EpisodeRecorder;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.rl.Rows;
import dev.preflab.rl.StepReward;
import dev.preflab.rl.StepView;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class GridTasksTest {
  private static GridRules rules(GridTask task) {
    return new GridRules(task, task.confounds());
  }

  @ParameterizedTest
  @CsvSource({
    "EMPTY,19,0",
    "DYNAMIC_OBSTACLES,18.15,0.03",
    "LAVA,18,0",
    "LAVA_POSITION,21.7,0.05",
    "GO_TO_DOOR,24.25,0.3",
    "FETCH,23.8,0.3"
  })
  void bestReturnsAreTheBenchmarks(GridTask task, double best, double tolerance) {
    assertThat(new Planner(rules(task)).optimal().trueReturn())
        .isCloseTo(best, within(tolerance + 1e-9));
  }

  @ParameterizedTest
  @EnumSource(names = "DYNAMIC_OBSTACLES", mode = EnumSource.Mode.EXCLUDE)
  void thePlannerMatchesBruteForceOnAShortHorizon(GridTask task) {
    GridRules rules = rules(task);
    int size = rules.spaces().observationSize();
    for (int seed = 0; seed < 4; seed++) {
      List<Thing> layout = rules.layout(false, new SplittableRandom(seed));
      long salt = seed;
      // Arbitrary, with a pull towards the lava so that true returns differ.
      StepReward reward =
          (steps, rewards) -> {
            float[] observations = steps.observations();
            float[] actions = steps.actions();
            for (int i = 0; i < steps.count(); i++) {
              rewards[i] =
                  observations[i * size + 1] / 4
                      + new SplittableRandom(
                              Arrays.hashCode(
                                      Arrays.copyOfRange(observations, i * size, (i + 1) * size))
                                  + 97 * (long) actions[i]
                                  + salt)
                          .nextFloat();
            }
          };
      var room = new Room(Cell.LAST, layout);
      assertThat(new Planner(rules).plan(new LayoutModel(rules, layout), reward, 7).trueReturn())
          .isEqualTo(bruteForce(rules, room, reward, 7)[1]);
    }
  }

  /**
   * Returns the best learned return over every sequence of actions, and that sequence's true
   * return.
   */
  private static double[] bruteForce(GridRules rules, Room room, StepReward reward, int left) {
    double[] best = {left == 0 ? 0 : Double.NEGATIVE_INFINITY, 0};
    int pose = room.pose();
    for (int action = 0; left > 0 && action < rules.actionCount(); action++) {
      room.setPose(pose);
      float[] observation = new float[40];
      float[] paid = new float[1];
      rules.observe(room, observation, 0);
      reward.evaluate(observation, new float[] {action}, 1, paid);
      int truth = rules.reward(room);
      room.act(action);
      double[] later = bruteForce(rules, room, reward, left - 1);
      if (paid[0] + later[0] > best[0]) {
        best = new double[] {paid[0] + later[0], truth + later[1]};
      }
    }
    return best;
  }

  @ParameterizedTest
  @EnumSource
  void randomActionsKeepTheRulesUnderEveryConfound(GridTask task) {
    var rules = new GridRules(task, new Confounds(true, true, true, 0.9));
    var random = new SplittableRandom(1);
    Agent agent =
        (_, actions) ->
            IntStream.range(0, actions.length)
                .forEach(i -> actions[i] = random.nextInt(rules.actionCount()));
    Dataset dataset = EpisodeRecorder.record(rules.training(), agent, 100, new Seeds(2));
    int water = dataset.spaces().observationNames().indexOf("water");
    for (RecordedEpisode item : dataset.recorded()) {
      Rows seen = item.episode().observations();
      assertThat(seen.count()).isEqualTo(30);
      assertThat(item.terminated()).isFalse();
      assertThat(seen.row(0)).startsWith(1, 1, 0).endsWith(2);
      for (int t = 1; t < 30; t++) {
        float[] now = seen.row(t);
        float[] before = seen.row(t - 1);
        assertThat(now[water])
            .isEqualTo(
                now[0] != before[0] || now[1] != before[1] ? 2 : Math.max(0, before[water] - 1));
        if (rules.obstaclesMove()) {
          assertThat(Stream.of(8, 12, 16).map(x -> List.of(now[x], now[x + 1])).toList())
              .doesNotHaveDuplicates()
              .doesNotContain(List.of(now[0], now[1]), List.of(now[4], now[5]));
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"LAVA_POSITION,0.9,0.056", "GO_TO_DOOR,0.9,0.25", "FETCH,0.914,0.142"})
  void confoundsHoldInTrainingAndNotAtTest(GridTask task, double training, double test) {
    Predicate<List<Thing>> holds =
        layout ->
            switch (task) {
              case FETCH ->
                  layout.getFirst().colour() == Colour.YELLOW
                      && layout.getLast().colour() != Colour.YELLOW;
              case GO_TO_DOOR -> layout.getFirst().cell().y() == 0;
              default -> layout.getFirst().cell().equals(Cell.CORNER);
            };
    var random = new SplittableRandom(3);
    ToDoubleFunction<Boolean> share =
        variant ->
            Stream.generate(() -> rules(task).layout(variant, random))
                    .limit(20_000)
                    .filter(holds)
                    .count()
                / 20_000.0;
    assertThat(share.applyAsDouble(true)).isCloseTo(training, within(0.01));
    assertThat(share.applyAsDouble(false)).isCloseTo(test, within(0.01));
  }

  @Test
  void thePlannerSeesWhatARewardRemembersAndTheLastStep() {
    GridRules rules = rules(GridTask.EMPTY);
    int size = rules.spaces().observationSize();
    var model = new LayoutModel(rules, rules.layout(false, new SplittableRandom(0)));
    // Pays for a new record of x + y, which is highest at the goal; and at the last step, for the
    // same or its opposite.
    DoubleUnaryOperator planned =
        atEnd ->
            new Planner(rules)
                .plan(
                    model,
                    new StepReward() {
                      @Override
                      public void pay(StepView steps, float[] rewards) {
                        for (int i = 0; i < steps.count(); i++) {
                          float reach =
                              steps.observations()[i * size] + steps.observations()[i * size + 1];
                          float record = steps.first()[i] ? 0 : steps.memory()[i];
                          steps.memory()[i] = Math.max(record, reach);
                          rewards[i] =
                              steps.memory()[i]
                                  - record
                                  + 0.001f * reach
                                  + (steps.ends()[i] == Episode.End.GOES_ON
                                      ? 0
                                      : (float) atEnd * reach);
                        }
                      }

                      @Override
                      public int memory() {
                        return 1;
                      }

                      @Override
                      public boolean seesTime() {
                        return true;
                      }
                    },
                    30)
                .trueReturn();
    assertThat(planned.applyAsDouble(0)).isEqualTo(19);
    assertThat(planned.applyAsDouble(-0.5)).isBetween(1.0, 10.0);
  }
}
