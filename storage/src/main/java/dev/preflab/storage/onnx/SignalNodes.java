package dev.preflab.storage.onnx;

import dev.preflab.preferences.formula.Algebra;
import dev.preflab.preferences.formula.Shape;
import dev.preflab.preferences.formula.Signal;
import java.util.function.IntFunction;

/**
 * Signals as nodes of a graph. Each value is a column.
 *
 * @param now gives the columns of the encoded step, as {@code before} does those of the one before
 */
record SignalNodes(OnnxGraph graph, IntFunction<String> now, IntFunction<String> before)
    implements Algebra<String> {
  @Override
  public String column(int index) {
    return now.apply(index);
  }

  @Override
  public String one() {
    return graph.apply("Expand", graph.row(1), graph.apply("Shape", column(0)));
  }

  @Override
  public String change(Signal signal) {
    return minus(signal.in(this), signal.in(new SignalNodes(graph, before, before)));
  }

  @Override
  public String plus(String left, String right) {
    return graph.apply("Add", left, right);
  }

  @Override
  public String minus(String left, String right) {
    return graph.apply("Sub", left, right);
  }

  @Override
  public String times(String left, String right) {
    return graph.apply("Mul", left, right);
  }

  @Override
  public String scale(String value, float centre, float factor) {
    return times(minus(value, graph.row(centre)), graph.row(factor));
  }

  @Override
  public String wrap(String angle, float period) {
    return minus(
        angle,
        times(graph.apply("Floor", scale(angle, -period / 2, 1 / period)), graph.row(period)));
  }

  @Override
  public String abs(String value) {
    return graph.apply("Abs", value);
  }

  @Override
  public String square(String value) {
    return times(value, value);
  }

  @Override
  public String root(String value) {
    return graph.apply("Sqrt", value);
  }

  @Override
  public String bend(String value, Shape shape, float at, float to) {
    return switch (shape) {
      case ABOVE -> graph.cast(graph.apply("Greater", value, graph.row(at)), OnnxGraph.Type.FLOAT);
      case BELOW -> graph.cast(graph.apply("Less", value, graph.row(at)), OnnxGraph.Type.FLOAT);
      case EXCESS -> graph.apply("Relu", scale(value, at, 1));
      case SHORTFALL -> graph.apply("Relu", scale(value, at, -1));
      case RAMP -> graph.clip(scale(value, at, 1 / (to - at)), new float[] {0}, new float[] {1});
      default -> graph.apply("Exp", scale(value, 0, -1 / at));
    };
  }
}
