package dev.preflab.preferences.explanations;

import java.util.Comparator;

/**
 * A place on an axis from which a peak measures distance.
 *
 * @param unit the axis's natural step: the gap between its values, or half its deviation
 * @param cost minus the log prior probability of this place among all anchors
 */
record Anchor(Axis axis, float centre, float unit, float cost) {
  static final Comparator<Anchor> ORDER =
      Comparator.<Anchor>comparingInt(anchor -> anchor.axis.first())
          .thenComparingInt(anchor -> anchor.axis.second());

  Anchor shifted(float units) {
    return new Anchor(axis, centre + units * unit, unit, cost);
  }
}
