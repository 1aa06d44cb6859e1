package dev.preflab.rl.offpolicy;

import dev.preflab.rl.ActionScale;
import dev.preflab.rl.ActionSpace;
import java.util.ArrayList;
import java.util.List;

/** Maps the learner's actions, from -1 to 1, to the environment's and back. */
record ActionBox(ActionSpace.Continuous bounds, ActionScale scale) {
  /** Half the least range of an action that lacks a bound. */
  private static final float UNBOUNDED_RADIUS = 3;

  /** Some environments write a huge number in place of infinity. */
  private static final float LARGEST_BOUND = 5e8f;

  static ActionBox of(ActionSpace.Continuous space) {
    List<Float> low = new ArrayList<>(space.low());
    List<Float> high = new ArrayList<>(space.high());
    for (int i = 0; i < space.width(); i++) {
      if (low.get(i) <= -LARGEST_BOUND) {
        low.set(i, Math.min(-UNBOUNDED_RADIUS, high.get(i) - 2 * UNBOUNDED_RADIUS));
      }
      if (high.get(i) >= LARGEST_BOUND) {
        high.set(i, Math.max(UNBOUNDED_RADIUS, low.get(i) + 2 * UNBOUNDED_RADIUS));
      }
    }
    var bounds = new ActionSpace.Continuous(space.names(), low, high);
    return new ActionBox(bounds, ActionScale.of(bounds));
  }

  int width() {
    return bounds.width();
  }

  float toEnvironment(int i, float action) {
    return Math.clamp(scale.apply(i, action), bounds.low().get(i), bounds.high().get(i));
  }

  float toLearner(int i, float action) {
    return scale.radius()[i] > 0 ? (action - scale.centre()[i]) / scale.radius()[i] : 0;
  }
}
