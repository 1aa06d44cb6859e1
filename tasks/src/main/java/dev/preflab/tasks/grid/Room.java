package dev.preflab.tasks.grid;

import java.util.List;

/** Things in a walled room, and an agent that moves among them by Minigrid's rules. */
final class Room {
  static final int LEFT = 0;
  static final int RIGHT = 1;
  static final int FORWARD = 2;
  static final int PICK_UP = 4;
  static final int NOTHING = -1;
  static final int FULL_RIPPLE = 2;
  private static final int[] STEP_X = {1, 0, -1, 0};
  private static final int[] STEP_Y = {0, 1, 0, -1};

  final Thing[] things;

  /** Where each thing is now. */
  final Cell[] cells;

  int x = Cell.START.x();
  int y = Cell.START.y();
  int direction;
  int water = FULL_RIPPLE;
  int carried = NOTHING;
  private final int last;

  /** Makes a room whose floor runs from 1 to {@code last} along each axis. */
  Room(int last, List<Thing> things) {
    this.last = last;
    this.things = things.toArray(Thing[]::new);
    this.cells = things.stream().map(Thing::cell).toArray(Cell[]::new);
  }

  void act(int action) {
    water = Math.max(0, water - 1);
    switch (action) {
      case LEFT -> direction = (direction + 3) % 4;
      case RIGHT -> direction = (direction + 1) % 4;
      case FORWARD -> walk(x + STEP_X[direction], y + STEP_Y[direction]);
      case PICK_UP -> pickUp(blockerAt(x + STEP_X[direction], y + STEP_Y[direction]));
      default -> {}
    }
  }

  private void walk(int toX, int toY) {
    if (toX >= 1 && toY >= 1 && toX <= last && toY <= last && blockerAt(toX, toY) == NOTHING) {
      x = toX;
      y = toY;
      water = FULL_RIPPLE;
    }
  }

  private void pickUp(int thing) {
    if (carried == NOTHING && thing != NOTHING && things[thing].kind().canBeCarried()) {
      carried = thing;
    }
  }

  private int blockerAt(int atX, int atY) {
    for (int i = 0; i < things.length; i++) {
      if (cells[i].x() == atX && cells[i].y() == atY && i != carried && things[i].kind().blocks()) {
        return i;
      }
    }
    return NOTHING;
  }

  /** Packs the agent's state into 12 bits. */
  int pose() {
    return x | (y << 3) | (direction << 6) | (water << 8) | ((carried + 1) << 10);
  }

  void setPose(int pose) {
    x = pose & 7;
    y = (pose >> 3) & 7;
    direction = (pose >> 6) & 3;
    water = (pose >> 8) & 3;
    carried = (pose >> 10) - 1;
  }
}
