package dev.preflab.preferences.explanations;

import dev.preflab.nn.Activation;
import dev.preflab.nn.DenseWeights;
import dev.preflab.nn.NetworkWeights;
import dev.preflab.nn.Scaling;
import dev.preflab.preferences.model.InputEncoding;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Rewrites explanations as one ReLU network with an output for each, so that they are stored,
 * evaluated and exported like any other reward. Products are piecewise linear; the rest is exact.
 */
final class NetworkCompiler {
  record Member(List<Feature> features, double[] weights) {}

  /** Where the piecewise-linear square of a standardised value bends. */
  private static final double[] SQUARE_KNOTS = {
    0, 0.4, 0.8, 1.2, 1.7, 2.3, 3, 4, 5.5, 8, 12, 18, 27, 40
  };

  /** A first-layer unit: {@code relu(sign × (axis − knot) / unit)}. */
  private record Hinge(Axis axis, double knot, double sign, double unit) {}

  /** A unit's weights on the layer before, by number, and its bias. */
  private static final class Unit {
    final Map<Integer, Double> weights = new HashMap<>();
    double bias;

    void add(int input, double weight) {
      weights.merge(input, weight, Double::sum);
    }

    Unit negated() {
      var other = new Unit();
      weights.forEach((input, weight) -> other.add(input, -weight));
      other.bias = -bias;
      return other;
    }
  }

  private final Scaling scaling;
  private final List<Unit> first = new ArrayList<>();
  private final List<Unit> second = new ArrayList<>();
  private final Map<Hinge, Integer> hinges = new HashMap<>();
  private final Map<Feature.Peak, Integer> peaks = new HashMap<>();

  private NetworkCompiler(Scaling scaling) {
    this.scaling = scaling;
  }

  static NetworkWeights compile(List<Member> members, InputEncoding inputs) {
    var compiler = new NetworkCompiler(inputs.scaling());
    List<Unit> outputs = members.stream().map(compiler::output).toList();
    return new NetworkWeights(
        List.of(
            layer(inputs.size(), compiler.first, Activation.RELU),
            layer(Math.max(1, compiler.first.size()), compiler.second, Activation.RELU),
            layer(Math.max(1, compiler.second.size()), outputs, Activation.IDENTITY)));
  }

  private Unit output(Member member) {
    var ofInputs = new Unit();
    var ofHinges = new Unit();
    var output = new Unit();
    for (int i = 0; i < member.weights().length; i++) {
      double weight = member.weights()[i];
      switch (member.features().get(i)) {
        case Feature.Constant _ -> output.bias += weight;
        case Feature.Line line -> addLine(ofInputs, line, weight);
        case Feature.Direction(List<Feature.Line> lines) ->
            lines.forEach(line -> addLine(ofInputs, line, weight));
        case Feature.Ramp(int column, float from, float to) -> {
          ofHinges.add(hinge(new Hinge(Axis.of(column), from, 1, (double) to - from)), weight);
          ofHinges.add(hinge(new Hinge(Axis.of(column), to, 1, (double) to - from)), -weight);
        }
        case Feature.Peak peak -> output.add(peaks.computeIfAbsent(peak, this::peak), weight);
        case Feature.Product(Feature.Line left, Feature.Line right) ->
            addProduct(ofHinges, left, right, weight);
      }
    }
    carry(ofInputs, first, ofHinges);
    carry(ofHinges, second, output);
    return output;
  }

  /** Passes a sum of either sign through a ReLU layer, as relu(x) − relu(−x). */
  private static void carry(Unit sum, List<Unit> layer, Unit next) {
    if (!sum.weights.isEmpty()) {
      next.add(append(layer, sum), 1);
      next.add(append(layer, sum.negated()), -1);
    }
  }

  private void addLine(Unit unit, Feature.Line line, double weight) {
    addRaw(unit, line.column(), weight * line.slope());
    unit.bias -= weight * line.slope() * line.centre();
  }

  /** Adds a multiple of a raw column, which the network sees only standardised. */
  private void addRaw(Unit unit, int column, double weight) {
    if (scaling.factor()[column] != 0) {
      unit.add(column, weight / scaling.factor()[column]);
    }
    unit.bias += weight * scaling.mean()[column];
  }

  /** Uses ab = ((a + b) / 2)² − ((a − b) / 2)², on the two columns in deviations. */
  private void addProduct(Unit unit, Feature.Line left, Feature.Line right, double weight) {
    for (int side : left.equals(right) ? new int[] {1} : new int[] {1, -1}) {
      var axis =
          new Axis(
              left.column(),
              Feature.DEVIATIONS * left.slope() / 2,
              right.column(),
              side * Feature.DEVIATIONS * right.slope() / 2);
      double centre =
          (double) axis.firstWeight() * left.centre()
              + (double) axis.secondWeight() * right.centre();
      for (int k = 0; k + 1 < SQUARE_KNOTS.length; k++) {
        double bend = SQUARE_KNOTS[k + 1] - (k == 0 ? 0 : SQUARE_KNOTS[k - 1]);
        for (int sign : new int[] {1, -1}) {
          unit.add(
              hinge(new Hinge(axis, centre + sign * SQUARE_KNOTS[k], sign, 1)),
              side * weight * bend / Feature.DEVIATIONS);
        }
      }
    }
  }

  private int peak(Feature.Peak peak) {
    var unit = new Unit();
    unit.bias = 1;
    for (Anchor anchor : peak.anchors()) {
      if (anchor.excluded()) {
        for (int side = -1; side <= 1; side++) {
          unit.add(
              hinge(
                  new Hinge(
                      anchor.axis(),
                      (double) anchor.centre() + side * anchor.unit(),
                      1,
                      anchor.unit())),
              side == 0 ? 2 : -1);
        }
        continue;
      }
      unit.add(
          hinge(new Hinge(anchor.axis(), anchor.centre(), 1, anchor.unit())), -1.0 / peak.radius());
      unit.add(
          hinge(new Hinge(anchor.axis(), anchor.centre(), -1, anchor.unit())),
          -1.0 / peak.radius());
    }
    return append(second, unit);
  }

  private int hinge(Hinge hinge) {
    return hinges.computeIfAbsent(
        hinge,
        _ -> {
          var unit = new Unit();
          double slope = hinge.sign() / hinge.unit();
          addRaw(unit, hinge.axis().first(), slope * hinge.axis().firstWeight());
          addRaw(unit, hinge.axis().second(), slope * hinge.axis().secondWeight());
          unit.bias -= slope * hinge.knot();
          return append(first, unit);
        });
  }

  private static int append(List<Unit> layer, Unit unit) {
    layer.add(unit);
    return layer.size() - 1;
  }

  private static DenseWeights layer(int inputs, List<Unit> units, Activation activation) {
    int outputs = Math.max(1, units.size());
    var layer = new DenseWeights(new float[inputs * outputs], new float[outputs], activation);
    for (int output = 0; output < units.size(); output++) {
      layer.bias()[output] = (float) units.get(output).bias;
      for (Map.Entry<Integer, Double> entry : units.get(output).weights.entrySet()) {
        layer.weights()[entry.getKey() * outputs + output] = entry.getValue().floatValue();
      }
    }
    return layer;
  }
}
