package dev.preflab.rl;

/**
 * Maps what a network gives, about -1 to 1, onto each action's own range.
 *
 * @param centre empty, like {@code radius}, where the outputs are taken as they are
 */
public record ActionScale(float[] centre, float[] radius) {
  public static final ActionScale NONE = new ActionScale(new float[0], new float[0]);

  /** Bounds as wide as these only stand for "no bound". */
  private static final float WIDEST = 1e9f;

  public static ActionScale of(ActionSpace space) {
    if (!(space instanceof ActionSpace.Continuous box)) {
      return NONE;
    }
    var scale = new ActionScale(new float[box.width()], new float[box.width()]);
    for (int i = 0; i < box.width(); i++) {
      float low = box.low().get(i);
      float high = box.high().get(i);
      // Rounding gives the two ends as much room as the numbers between them.
      float margin = box.dimensions().get(i) == ActionSpace.Dimension.COUNT ? 0.5f : 0;
      boolean bounded = high - low < WIDEST;
      scale.centre[i] = bounded ? (low + high) / 2 : Math.clamp(0f, low, high);
      scale.radius[i] = bounded ? (high - low) / 2 + margin : 1;
    }
    return scale;
  }

  /** Returns one dimension's action, for this output. */
  public float apply(int dimension, float output) {
    return centre.length == 0 ? output : output * radius[dimension] + centre[dimension];
  }
}
