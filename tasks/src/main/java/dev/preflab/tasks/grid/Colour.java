package dev.preflab.tasks.grid;

/** Minigrid's colours, with its codes. */
enum Colour {
  RED(0),
  GREEN(1),
  BLUE(2),
  PURPLE(3),
  YELLOW(4),
  GREY(5);

  final int code;

  Colour(int code) {
    this.code = code;
  }
}
