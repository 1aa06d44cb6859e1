package dev.preflab.tasks.grid;

/** The kinds of thing in a room, with Minigrid's codes. */
enum Kind {
  /** Stands in the observation for a thing that this layout lacks. */
  ABSENT(0),
  WALL(2),
  DOOR(4),
  KEY(5),
  BALL(6),
  BOX(7),
  GOAL(8),
  LAVA(9);

  final int code;

  Kind(int code) {
    this.code = code;
  }

  /** Doors are always closed. */
  boolean blocks() {
    return this == WALL || this == DOOR || canBeCarried();
  }

  boolean canBeCarried() {
    return this == KEY || this == BALL || this == BOX;
  }
}
