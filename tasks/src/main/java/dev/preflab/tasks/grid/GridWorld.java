package dev.preflab.tasks.grid;

import dev.preflab.rl.Simulator;
import dev.preflab.rl.Spaces;
import java.util.List;
import java.util.Objects;
import java.util.random.RandomGenerator;

/** One copy of a grid task, in its training or its test variant. */
final class GridWorld implements Simulator {
  private final GridRules rules;
  private final boolean training;
  private Room room = new Room(Cell.LAST, List.of());

  GridWorld(GridRules rules, boolean training) {
    this.rules = rules;
    this.training = training;
  }

  @Override
  public Spaces spaces() {
    return rules.spaces();
  }

  @Override
  public int timeLimit() {
    return GridRules.EPISODE_LENGTH;
  }

  @Override
  public void reset(RandomGenerator random) {
    room = new Room(Cell.LAST, rules.layout(training, random));
    moveObstacles(random);
  }

  @Override
  public double step(float[] actions, int from, RandomGenerator random) {
    int reward = rules.reward(room);
    room.act(Objects.checkIndex((int) actions[from], rules.actionCount()));
    moveObstacles(random);
    return reward;
  }

  private void moveObstacles(RandomGenerator random) {
    for (int ball = 1; rules.obstaclesMove() && ball < room.cells.length; ) {
      room.cells[ball] = Cell.INSIDE.get(random.nextInt(Cell.INSIDE.size()));
      boolean free = GridRules.isFree(room, room.cells[ball]);
      for (int other = 1; other < ball; other++) {
        free &= !room.cells[other].equals(room.cells[ball]);
      }
      if (free) {
        ball++;
      }
    }
  }

  @Override
  public void observe(float[] target, int at) {
    rules.observe(room, target, at);
  }
}
