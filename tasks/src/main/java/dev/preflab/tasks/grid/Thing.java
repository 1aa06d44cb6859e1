package dev.preflab.tasks.grid;

/** A special cell or an object, as a layout places it. A row of lava is one thing, at its gap. */
record Thing(Kind kind, Cell cell, Colour colour) {
  static final Thing ABSENT = new Thing(Kind.ABSENT, new Cell(0, 0), Colour.RED);
}
