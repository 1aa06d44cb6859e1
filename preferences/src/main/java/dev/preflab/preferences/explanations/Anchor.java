package dev.preflab.preferences.explanations;

import java.util.Comparator;

/**
 * A place on an axis from which a peak measures distance.
 *
 * @param unit the axis's natural step: the gap between its values, or half its deviation
 * @param cost minus the log prior probability of this place among all anchors
 * @param excluded whether the peak is cut out here instead: "anywhere but at this value"
 */
record Anchor(Axis axis, float centre, float unit, float cost, boolean excluded) {
  Anchor(Axis axis, float centre, float unit, float cost) {
    this(axis, centre, unit, cost, false);
  }

  Anchor negated() {
    return new Anchor(axis, centre, unit, cost + 1, true);
  }

  static final Comparator<Anchor> ORDER =
      Comparator.<Anchor>comparingInt(anchor -> anchor.axis.first())
          .thenComparingInt(anchor -> anchor.axis.second());

  Anchor shifted(float units) {
    return new Anchor(axis, centre + units * unit, unit, cost);
  }
}
