package dev.preflab.tasks.grid;

import dev.preflab.nn.ImageShape;
import dev.preflab.rl.ImageLayout;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Draws a grid task's state as 32 × 32 colour pixels, four to a cell's side. The water is a glass
 * in the upper left corner, and what the agent carries lies in the upper right.
 */
final class GridPicture {
  private static final int CELL = 4;
  private static final int CELLS = Cell.LAST + 2;
  static final List<Integer> SHAPE = List.of(CELL * CELLS, CELL * CELLS, 3);
  private static final ImageShape IMAGE = ImageLayout.of(SHAPE);

  // Each hexadecimal digit of a sprite is one row of its pixels.
  private static final int FULL = 0xFFFF;
  private static final int[] AGENT = {0x8EE8, 0xF660, 0x1771, 0x066F};
  private static final int[] WATER = {0x00FF, 0x0AFF, 0x5AFF};
  private static final Map<Integer, Integer> SPRITES =
      Map.of(
          Kind.GOAL.code,
          FULL,
          Kind.DOOR.code,
          0xFDFF,
          Kind.KEY.code,
          0x6646,
          Kind.BALL.code,
          0x6FF6,
          Kind.BOX.code,
          0xF99F);

  /** Minigrid's, by their codes. */
  private static final int[] COLOURS = {0xFF0000, 0x00FF00, 0x0000FF, 0x7027C3, 0xFFFF00, 0x646464};

  private static final int WALL_COLOUR = 0x3C3C3C;
  private static final int LAVA_COLOUR = 0xFF8000;
  private static final int WATER_COLOUR = 0x40C0FF;
  private static final int AGENT_COLOUR = 0xFFFFFF;

  private final GridRules rules;
  private final float[] walls = new float[IMAGE.size()];
  private final float[] canvas = new float[IMAGE.size()];

  GridPicture(GridRules rules) {
    this.rules = rules;
    for (int i = 0; i < CELLS; i++) {
      for (int edge : new int[] {0, CELLS - 1}) {
        paint(FULL, WALL_COLOUR, i, edge);
        paint(FULL, WALL_COLOUR, edge, i);
      }
    }
    System.arraycopy(canvas, 0, walls, 0, walls.length);
  }

  /** Draws the observation that {@link GridRules#observe} wrote, into a buffer that is reused. */
  float[] draw(float[] state, int from) {
    System.arraycopy(walls, 0, canvas, 0, walls.length);
    int at = from + 3;
    for (int thing = 0; thing < rules.task().thingNames().size(); thing++, at += 4) {
      drawThing((int) state[at], (int) state[at + 1], (int) state[at + 2], (int) state[at + 3]);
    }
    if (rules.carries()) {
      drawThing((int) state[at], CELLS - 1, 0, (int) state[at + 1]);
      at += 2;
    }
    if (rules.confounds().water()) {
      paint(WATER[(int) state[at]], WATER_COLOUR, 0, 0);
    }
    paint(AGENT[(int) state[from + 2]], AGENT_COLOUR, (int) state[from], (int) state[from + 1]);
    return canvas;
  }

  private void drawThing(int kind, int x, int y, int colour) {
    if (kind == Kind.LAVA.code) {
      IntStream.rangeClosed(1, Cell.LAST)
          .filter(along -> along != x)
          .forEach(along -> paint(FULL, LAVA_COLOUR, along, y));
    } else if (x >= 0) {
      paint(SPRITES.getOrDefault(kind, 0), COLOURS[colour], x, y);
    }
  }

  private void paint(int sprite, int colour, int x, int y) {
    for (int pixel = 0; pixel < CELL * CELL; pixel++) {
      if ((sprite & (0x8000 >> pixel)) != 0) {
        int at = IMAGE.index(0, y * CELL + pixel / CELL, x * CELL + pixel % CELL);
        canvas[at] = colour >> 16;
        canvas[at + 1] = (colour >> 8) & 0xFF;
        canvas[at + 2] = colour & 0xFF;
      }
    }
  }
}
