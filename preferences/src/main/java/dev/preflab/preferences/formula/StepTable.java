package dev.preflab.preferences.formula;

import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.model.InputEncoding;
import dev.preflab.rl.Spaces;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.stream.IntStream;

/**
 * Steps laid out by column, so that a signal is evaluated on all of them at once. Each clip's rows
 * follow one for the step before it, or for its own first step where there is none.
 */
public final class StepTable implements Algebra<float[]> {
  private static final int QUANTITIES_KEPT = 4;
  private static final int TURNED_AT_ONCE = 16;

  private final float[][] columns;
  private final int[] ends;
  private final int rows;
  private final Deque<float[]> spare = new ArrayDeque<>();
  private final List<float[]> inUse = new ArrayList<>();

  /** A search tries one group in many shapes. */
  private final SequencedMap<Quantity, float[]> recent = new LinkedHashMap<>();

  /**
   * Takes the columns, of which those that nothing reads may be empty, and where each clip's rows
   * end.
   */
  StepTable(float[][] columns, int[] ends) {
    this.columns = columns;
    this.ends = ends;
    rows = ends[ends.length - 1];
  }

  /**
   * Copies these columns of the clips' encoded steps. With a stride, it takes each clip's last step
   * and every so many before it.
   */
  public static StepTable of(Spaces spaces, int[] wanted, List<Clip> clips, int stride) {
    InputEncoding raw = InputEncoding.raw(spaces);
    int[] ends = clips.stream().mapToInt(clip -> 1 + Math.ceilDiv(clip.length(), stride)).toArray();
    Arrays.parallelPrefix(ends, Math::addExact);
    float[][] columns = new float[raw.size()][0];
    IntStream.of(wanted).forEach(column -> columns[column] = new float[ends[ends.length - 1]]);
    // A cache line's worth of steps is turned at once, as a wide table has more columns than the
    // cache has lines.
    float[][] steps = new float[TURNED_AT_ONCE][raw.size()];
    int rows = ends[ends.length - 1];
    for (int first = 0, i = 0; first < rows; first += TURNED_AT_ONCE) {
      int count = Math.min(TURNED_AT_ONCE, rows - first);
      for (int row = first; row < first + count; row++) {
        i += row == ends[i] ? 1 : 0;
        Clip clip = clips.get(i);
        int t = clip.end() - 1 - stride * (ends[i] - 1 - row);
        raw.encode(
            t < 0 ? clip.episode().before() : clip.episode(), Math.max(0, t), steps[row - first]);
      }
      for (int column : wanted) {
        for (int row = 0; row < count; row++) {
          columns[column][first + row] = steps[row][column];
        }
      }
    }
    return new StepTable(columns, ends);
  }

  /** Returns a table of the same steps, whose results are its own. */
  public StepTable copy() {
    return new StepTable(columns, ends);
  }

  public int rows() {
    return rows;
  }

  public int clips() {
    return ends.length;
  }

  /** Returns the row of a clip's first step. */
  public int start(int clip) {
    return clip == 0 ? 1 : ends[clip - 1] + 1;
  }

  public int end(int clip) {
    return ends[clip];
  }

  /** Returns a signal's value in each row. Do not change it; the next call may. */
  public float[] values(Signal signal) {
    spare.addAll(inUse);
    inUse.clear();
    return signal.in(this);
  }

  /** Returns an array for the result of an operation: its operand, unless that must last. */
  private float[] target(float[] operand) {
    return inUse.contains(operand) ? operand : fresh();
  }

  private float[] fresh() {
    inUse.add(spare.isEmpty() ? new float[rows] : spare.pop());
    return inUse.getLast();
  }

  private float[] releasing(float[] operand, float[] result) {
    if (inUse.remove(operand)) {
      spare.push(operand);
    }
    return result;
  }

  @Override
  public float[] quantity(Quantity quantity) {
    if (quantity.operands().size() == 1 && quantity.period() == 0) {
      return quantity.spelledOut(this);
    }
    float[] values = recent.remove(quantity);
    if (values == null) {
      values = quantity.spelledOut(this);
      inUse.remove(values);
      if (recent.size() == QUANTITIES_KEPT) {
        spare.push(recent.pollFirstEntry().getValue());
      }
    }
    recent.putLast(quantity, values);
    return values;
  }

  @Override
  public float[] column(int index) {
    return columns[index];
  }

  @Override
  public float[] one() {
    float[] out = fresh();
    Arrays.fill(out, 1);
    return out;
  }

  @Override
  public float[] change(Signal signal) {
    float[] now = signal.in(this);
    float[] before = fresh();
    System.arraycopy(now, 0, before, 1, rows - 1);
    before[0] = now[0];
    return minus(now, before);
  }

  @Override
  public float[] plus(float[] left, float[] right) {
    float[] out = target(left);
    for (int i = 0; i < out.length; i++) {
      out[i] = left[i] + right[i];
    }
    return releasing(right, out);
  }

  @Override
  public float[] minus(float[] left, float[] right) {
    float[] out = target(left);
    for (int i = 0; i < out.length; i++) {
      out[i] = left[i] - right[i];
    }
    return releasing(right, out);
  }

  @Override
  public float[] times(float[] left, float[] right) {
    float[] out = target(left);
    for (int i = 0; i < out.length; i++) {
      out[i] = left[i] * right[i];
    }
    return releasing(right, out);
  }

  @Override
  public float[] scale(float[] value, float centre, float factor) {
    float[] out = target(value);
    for (int i = 0; i < out.length; i++) {
      out[i] = (value[i] - centre) * factor;
    }
    return out;
  }

  @Override
  public float[] wrap(float[] angle, float period) {
    float[] out = target(angle);
    for (int i = 0; i < out.length; i++) {
      out[i] = angle[i] - period * (float) Math.floor(angle[i] / period + 0.5f);
    }
    return out;
  }

  @Override
  public float[] abs(float[] value) {
    float[] out = target(value);
    for (int i = 0; i < out.length; i++) {
      out[i] = Math.abs(value[i]);
    }
    return out;
  }

  @Override
  public float[] square(float[] value) {
    float[] out = target(value);
    for (int i = 0; i < out.length; i++) {
      out[i] = value[i] * value[i];
    }
    return out;
  }

  @Override
  public float[] root(float[] value) {
    float[] out = target(value);
    for (int i = 0; i < out.length; i++) {
      out[i] = (float) Math.sqrt(value[i]);
    }
    return out;
  }

  @Override
  public float[] bend(float[] value, Shape shape, float at, float to) {
    float[] out = target(value);
    switch (shape) {
      // So steep a ramp is a step, and unlike a comparison it is compiled to vector instructions.
      case ABOVE -> ramp(value, at, Float.MAX_VALUE, 1, out);
      case BELOW -> ramp(value, at, -Float.MAX_VALUE, 1, out);
      case EXCESS -> ramp(value, at, 1, Float.MAX_VALUE, out);
      case SHORTFALL -> ramp(value, at, -1, Float.MAX_VALUE, out);
      case RAMP -> ramp(value, at, 1 / (to - at), 1, out);
      default -> fade(value, 1 / at, out);
    }
    return out;
  }

  private static void ramp(float[] value, float from, float slope, float most, float[] out) {
    for (int i = 0; i < out.length; i++) {
      out[i] = Math.min(most, Math.max(0, (value[i] - from) * slope));
    }
  }

  /** exp(−x) as exp(−x / 16)¹⁶, to six digits. Math.exp would take ten times as long. */
  private static void fade(float[] value, float rate, float[] out) {
    for (int i = 0; i < out.length; i++) {
      float x = Math.min(value[i] * rate, 40) / 16;
      out[i] = 1 / (1 + x * (1 + x * (1 / 2f + x * (1 / 6f + x * (1 / 24f + x * (1 / 120f))))));
    }
    for (int i = 0; i < out.length; i++) {
      float square = out[i] * out[i];
      float fourth = square * square;
      float eighth = fourth * fourth;
      out[i] = eighth * eighth;
    }
  }
}
