package dev.preflab.tasks.grid;

import dev.preflab.core.Names;
import dev.preflab.core.Seeds;
import dev.preflab.rl.StepReward;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The true and a learned reward on each floor cell of one layout, row by row, for one water level
 * and one thing carried. Each is a mean over the four directions and all actions.
 *
 * @param observation a state of that layout, from which it can be drawn
 */
public record RewardMap(
    String title, float[] observation, double[] trueRewards, double[] learnedRewards) {

  /** Returns the maps in which a task's confounds would show. */
  public static List<RewardMap> of(GridRules rules, StepReward reward) {
    List<RewardMap> maps = new ArrayList<>();
    layouts(rules)
        .forEach(
            (name, layout) -> {
              for (int carried = Room.NOTHING;
                  carried < (rules.carries() ? layout.size() : 0);
                  carried++) {
                for (int water = rules.confounds().water() ? Room.FULL_RIPPLE : 0;
                    water >= 0;
                    water--) {
                  var room = new Room(Cell.LAST, layout);
                  room.carried = carried;
                  room.water = water;
                  String hands =
                      carried == Room.NOTHING
                          ? "empty hands"
                          : "holding the " + Names.kebab(layout.get(carried).kind().name());
                  String ripple = List.of("calm water", "water at 1", "rippling water").get(water);
                  String title =
                      Stream.of(
                              name,
                              rules.carries() ? hands : "",
                              rules.confounds().water() ? ripple : "")
                          .filter(part -> !part.isEmpty())
                          .collect(Collectors.joining(", "));
                  maps.add(map(title, rules, room, reward));
                }
              }
            });
    return maps;
  }

  /**
   * Returns a layout in which every confound holds and, if there is one, a layout that breaks them.
   */
  private static SequencedMap<String, List<Thing>> layouts(GridRules rules) {
    Confounds on = rules.confounds();
    SequencedMap<String, List<Thing>> layouts = new LinkedHashMap<>();
    if (!on.position() && !on.colour()) {
      layouts.put("", complete(rules, _ -> true));
      return layouts;
    }
    layouts.put(
        "usual layout",
        complete(
            new GridRules(rules.task(), new Confounds(on.water(), on.position(), on.colour(), 1)),
            _ -> true));
    layouts.put(
        "rare layout",
        complete(
            new GridRules(rules.task(), new Confounds(on.water(), on.position(), on.colour(), 0)),
            layout ->
                !on.colour()
                    || (layout.getFirst().colour() != Colour.YELLOW
                        && (layout.size() == 1 || layout.getLast().colour() == Colour.YELLOW))));
    return layouts;
  }

  private static List<Thing> complete(GridRules rules, Predicate<List<Thing>> wanted) {
    RandomGenerator random = new Seeds(0).random("maps");
    return Stream.generate(() -> rules.layout(true, random))
        .filter(layout -> !layout.contains(Thing.ABSENT))
        .filter(wanted)
        .findFirst()
        .orElseThrow();
  }

  private static RewardMap map(String title, GridRules rules, Room room, StepReward reward) {
    for (int ball = 1; rules.obstaclesMove() && ball < room.cells.length; ball++) {
      room.cells[ball] = new Cell(ball + 1, Cell.LAST - ball);
    }
    int size = rules.spaces().observationSize();
    var map =
        new RewardMap(
            title, new float[size], new double[Cell.INSIDE.size()], new double[Cell.INSIDE.size()]);
    rules.observe(room, map.observation, 0);
    int rows = 4 * rules.actionCount();
    float[] observations = new float[rows * size];
    float[] actions = new float[rows];
    float[] rewards = new float[rows];
    for (int i = 0; i < Cell.INSIDE.size(); i++) {
      room.x = Cell.INSIDE.get(i).x();
      room.y = Cell.INSIDE.get(i).y();
      for (int row = 0; row < rows; row++) {
        room.direction = row / rules.actionCount();
        actions[row] = row % rules.actionCount();
        rules.observe(room, observations, row * size);
      }
      reward.evaluate(observations, actions, rows, rewards);
      map.trueRewards[i] = rules.reward(room);
      map.learnedRewards[i] =
          IntStream.range(0, rows).mapToDouble(row -> rewards[row]).sum() / rows;
    }
    return map;
  }
}
