package dev.preflab.preferences.explanations;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A function of one step's raw inputs, with a range of about 1 so that one prior suits all. */
sealed interface Feature {
  /** Three deviations of a column count as its range. */
  float DEVIATIONS = 3;

  /**
   * Adds its value at one step of many clips to their sums.
   *
   * @param step the inputs, as [column][clip]
   * @param scratch as long as the columns
   */
  void addTo(float[] sums, float[][] step, float[] scratch);

  IntStream columns();

  /** Pays for every step, which matters only between clips of unequal length. */
  record Constant() implements Feature {
    @Override
    public void addTo(float[] sums, float[][] step, float[] scratch) {
      for (int clip = 0; clip < scratch.length; clip++) {
        sums[clip] += 1;
      }
    }

    @Override
    public IntStream columns() {
      return IntStream.empty();
    }
  }

  /** {@code slope × (x − centre)}. */
  record Line(int column, float centre, float slope) implements Feature {
    @Override
    public void addTo(float[] sums, float[][] step, float[] scratch) {
      float[] x = step[column];
      for (int clip = 0; clip < x.length; clip++) {
        sums[clip] += slope * (x[clip] - centre);
      }
    }

    @Override
    public IntStream columns() {
      return IntStream.of(column);
    }
  }

  /** A sum of lines: one direction through data that has too many columns for a weight on each. */
  record Direction(List<Line> lines) implements Feature {
    @Override
    public void addTo(float[] sums, float[][] step, float[] scratch) {
      lines.forEach(line -> line.addTo(sums, step, scratch));
    }

    @Override
    public IntStream columns() {
      return lines.stream().mapToInt(Line::column);
    }
  }

  /** A threshold: 0 below {@code from}, 1 above {@code to}, and straight between. */
  record Ramp(int column, float from, float to) implements Feature {
    @Override
    public void addTo(float[] sums, float[][] step, float[] scratch) {
      float[] x = step[column];
      float scale = 0.5f / (to - from);
      for (int clip = 0; clip < x.length; clip++) {
        sums[clip] += (Math.abs(x[clip] - from) - Math.abs(x[clip] - to)) * scale + 0.5f;
      }
    }

    @Override
    public IntStream columns() {
      return IntStream.of(column);
    }
  }

  /** 1 at its anchors, falling to 0 at a city-block distance of {@code radius} units. */
  record Peak(List<Anchor> anchors, float radius) implements Feature {
    public Peak {
      anchors = anchors.size() == 1 ? anchors : anchors.stream().sorted(Anchor.ORDER).toList();
    }

    @Override
    public void addTo(float[] sums, float[][] step, float[] height) {
      Arrays.fill(height, 1);
      for (Anchor anchor : anchors) {
        Axis axis = anchor.axis();
        if (anchor.excluded()) {
          cutOut(height, step[axis.first()], anchor.centre(), 1 / anchor.unit());
          continue;
        }
        lower(
            height,
            step[axis.first()],
            step[axis.second()],
            axis.secondWeight(),
            anchor.centre(),
            1 / (radius * anchor.unit()));
      }
      for (int clip = 0; clip < height.length; clip++) {
        sums[clip] += 0.5f * (height[clip] + Math.abs(height[clip]));
      }
    }

    private static void cutOut(float[] height, float[] x, float centre, float slope) {
      for (int clip = 0; clip < height.length; clip++) {
        float nearness = 1 - slope * Math.abs(x[clip] - centre);
        height[clip] -= 0.5f * (nearness + Math.abs(nearness));
      }
    }

    private static void lower(
        float[] height, float[] x, float[] y, float yWeight, float centre, float slope) {
      for (int clip = 0; clip < height.length; clip++) {
        height[clip] -= slope * Math.abs(x[clip] + yWeight * y[clip] - centre);
      }
    }

    @Override
    public IntStream columns() {
      return anchors.stream()
          .flatMapToInt(anchor -> IntStream.of(anchor.axis().first(), anchor.axis().second()));
    }
  }

  /** The product of two lines, or the square of one. */
  record Product(Line left, Line right) implements Feature {
    @Override
    public void addTo(float[] sums, float[][] step, float[] scratch) {
      float[] x = step[left.column()];
      float[] y = step[right.column()];
      float xCentre = left.centre();
      float yCentre = right.centre();
      float xSlope = DEVIATIONS * left.slope();
      float ySlope = right.slope();
      for (int clip = 0; clip < x.length; clip++) {
        sums[clip] += xSlope * (x[clip] - xCentre) * (ySlope * (y[clip] - yCentre));
      }
    }

    @Override
    public IntStream columns() {
      return IntStream.of(left.column(), right.column());
    }
  }
}
