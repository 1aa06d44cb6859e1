package dev.preflab.tasks.grid;

import dev.preflab.core.Seeds;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Every pose that the agent can reach in one layout, as a table for dynamic programming. A pose has
 * one situation, or with moving obstacles one for each free cell. Across those, each obstacle
 * visits each free cell once, so the chance of being blocked is exact.
 */
final class LayoutModel {
  /**
   * A pose, numbered by its place in {@link #states}.
   *
   * @param observations one row for each situation and action, situation by situation
   * @param next the state that each of those rows leads to
   */
  record State(float[] observations, int[] next, int trueReward, boolean onLava) {}

  private final List<State> states = new ArrayList<>();
  private final List<Integer> poses = new ArrayList<>();
  private final int[] numberOfPose = new int[1 << 12];
  private final GridRules rules;
  private final Room room;
  private final int observationSize;

  LayoutModel(GridRules rules, List<Thing> layout) {
    this.rules = rules;
    this.room = new Room(Cell.LAST, layout);
    this.observationSize = rules.spaces().observationSize();
    number();
    while (states.size() < poses.size()) {
      states.add(expand(poses.get(states.size())));
    }
  }

  /** Returns the states; the first is the start. */
  List<State> states() {
    return states;
  }

  private int number() {
    if (!rules.confounds().water()) {
      room.water = 0;
    }
    int pose = room.pose();
    if (numberOfPose[pose] == 0) {
      poses.add(pose);
      numberOfPose[pose] = poses.size();
    }
    return numberOfPose[pose] - 1;
  }

  private State expand(int pose) {
    room.setPose(pose);
    int reward = rules.reward(room);
    boolean onLava = GridRules.onLava(room);
    List<Cell> free = rules.obstaclesMove() ? freeCells() : List.of();
    int[] next = new int[Math.max(1, free.size()) * rules.actionCount()];
    float[] observations = new float[next.length * observationSize];
    for (int row = 0; row < next.length; row++) {
      room.setPose(pose);
      for (int ball = 1; !free.isEmpty() && ball < room.cells.length; ball++) {
        room.cells[ball] = free.get((row / rules.actionCount() + ball) % free.size());
      }
      rules.observe(room, observations, row * observationSize);
      room.act(row % rules.actionCount());
      next[row] = number();
    }
    return new State(observations, next, reward, onLava);
  }

  /** Returns the free cells in an order that is random, but the same in every run. */
  private List<Cell> freeCells() {
    List<Cell> free = new ArrayList<>(Cell.INSIDE);
    free.removeIf(cell -> !GridRules.isFree(room, cell));
    Collections.shuffle(free, new Seeds(room.x * 8L + room.y).random("obstacles"));
    return free;
  }
}
