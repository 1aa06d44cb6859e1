package dev.preflab.tasks.grid;

import java.util.List;
import java.util.stream.IntStream;

/** A place on the grid; y grows downwards. */
record Cell(int x, int y) {
  /** The last cell inside the walls, along either axis. */
  static final int LAST = 6;

  static final Cell START = new Cell(1, 1);
  static final Cell CORNER = new Cell(LAST, LAST);
  static final List<Cell> INSIDE =
      IntStream.range(0, LAST * LAST).mapToObj(i -> new Cell(1 + i % LAST, 1 + i / LAST)).toList();
}
