package dev.preflab.preferences.formula;

import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.model.InputEncoding;
import dev.preflab.preferences.model.RewardEvaluator;
import dev.preflab.rl.StepView;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** Evaluates a formula and its members, on clips or a step at a time. */
final class FormulaEvaluator implements RewardEvaluator {
  /** So many values of the columns are laid out at a time, which the cache holds. */
  private static final int VALUES_AT_ONCE = 1 << 18;

  /** Hears of a clip's rows in what has just been evaluated. */
  private interface Sink {
    void accept(int clip, int from, int to);
  }

  private final FormulaReward formula;
  private final InputEncoding raw;
  private final Memory memory;
  private final boolean seesTime;

  /** For each feature, its weight in the reward and then in each member. */
  private final Map<Feature, float[]> weights = new LinkedHashMap<>();

  /** For each row of the latest table: the reward, each member's, and their deviation. */
  private float[][] outputs = new float[0][];

  FormulaEvaluator(FormulaReward formula) {
    this.formula = formula;
    raw = InputEncoding.raw(formula.spaces());
    memory = formula.memory();
    seesTime = formula.terms().stream().anyMatch(Feature::seesTime);
    weightsOf(Feature.CONSTANT)[0] = formula.constant();
    for (Clause clause : formula.clauses()) {
      for (int i = 0; i < clause.weights().length; i++) {
        weightsOf(clause.features().get(i))[0] += clause.weights()[i];
      }
    }
    for (int i = 0; i < formula.features().size(); i++) {
      float[] own = weightsOf(formula.features().get(i));
      for (int member = 0; member < formula.members(); member++) {
        own[1 + member] += formula.draws()[member][i];
      }
    }
  }

  private float[] weightsOf(Feature feature) {
    return weights.computeIfAbsent(feature, _ -> new float[1 + formula.members()]);
  }

  @Override
  public int memory() {
    return memory.size();
  }

  @Override
  public boolean seesTime() {
    return seesTime;
  }

  private List<Feature> needed(boolean members) {
    return weights.entrySet().stream()
        .filter(entry -> members || entry.getValue()[0] != 0)
        .map(Map.Entry::getKey)
        .toList();
  }

  private static int[] columnsOf(List<Feature> features) {
    return features.stream()
        .flatMapToInt(feature -> feature.signal().columns())
        .distinct()
        .toArray();
  }

  @Override
  public double[][] score(List<Clip> clips, float[] stepRewards, float[] uncertainties) {
    double[][] returns = new double[clips.size()][];
    int[] at = {0};
    visit(
        clips,
        true,
        (clip, from, to) -> {
          System.arraycopy(outputs[0], from, stepRewards, at[0], to - from);
          System.arraycopy(outputs[outputs.length - 1], from, uncertainties, at[0], to - from);
          at[0] += to - from;
          returns[clip] = memberSums(from, to);
        });
    return returns;
  }

  @Override
  public float[] rewards(List<Clip> clips) {
    var rewards = FloatBuffer.allocate(clips.stream().mapToInt(Clip::length).sum());
    visit(
        clips, formula.pessimism() > 0, (_, from, to) -> rewards.put(outputs[0], from, to - from));
    return rewards.array();
  }

  @Override
  public double[] returns(List<Clip> clips) {
    double[] returns = new double[clips.size()];
    visit(
        clips,
        formula.pessimism() > 0,
        (clip, from, to) -> returns[clip] = sum(outputs[0], from, to));
    return returns;
  }

  @Override
  public double[][] memberReturns(List<Clip> clips) {
    double[][] returns = new double[clips.size()][];
    visit(clips, true, (clip, from, to) -> returns[clip] = memberSums(from, to));
    return returns;
  }

  private double[] memberSums(int from, int to) {
    return IntStream.rangeClosed(1, formula.members())
        .mapToDouble(member -> sum(outputs[member], from, to))
        .toArray();
  }

  private static double sum(float[] values, int from, int to) {
    double sum = 0;
    for (int i = from; i < to; i++) {
      sum += values[i];
    }
    return sum;
  }

  private void visit(List<Clip> clips, boolean members, Sink sink) {
    List<Feature> features = needed(members);
    int[] columns = columnsOf(features);
    boolean runs = features.stream().anyMatch(feature -> feature.timing().runs());
    int mostRows =
        Math.max(1024, VALUES_AT_ONCE / (columns.length + (members ? formula.members() : 1)));
    for (int first = 0; first < clips.size(); ) {
      List<Clip> batch = new ArrayList<>();
      for (int rows = 0;
          rows < mostRows && first + batch.size() < clips.size();
          rows += batch.getLast().length()) {
        Clip clip = clips.get(first + batch.size());
        batch.add(runs ? new Clip(clip.episode(), 0, clip.end()) : clip);
      }
      StepTable table = StepTable.of(formula.spaces(), columns, batch, 1);
      evaluate(
          table,
          features,
          members,
          (feature, values) -> timed(feature.timing(), values, table, batch));
      for (int i = 0; i < batch.size(); i++, first++) {
        sink.accept(first, table.end(i) - clips.get(first).length(), table.end(i));
      }
    }
  }

  /** Returns what each step of whole clips is paid of a signal. */
  private static float[] timed(Timing timing, float[] values, StepTable table, List<Clip> clips) {
    float[] paid = new float[values.length];
    for (int clip = 0; clip < clips.size(); clip++) {
      int start = table.start(clip);
      int last = table.end(clip) - 1;
      if (timing.runs()) {
        float running = values[start];
        paid[start] = running;
        for (int row = start + 1; row <= last; row++) {
          float next = timing.advance(running, values[row], row - start + 1);
          paid[row] = next - running;
          running = next;
        }
      } else if (timing.paysBefore(clips.get(clip).ending())) {
        paid[last] = values[last];
      }
    }
    return paid;
  }

  @Override
  public void pay(StepView steps, float[] rewards) {
    boolean members = formula.pessimism() > 0;
    List<Feature> features = needed(members);
    int size = memory.size();
    for (int i = 0; memory.counts() && i < steps.count(); i++) {
      steps.memory()[(i + 1) * size - 1] =
          steps.first()[i] ? 1 : steps.memory()[(i + 1) * size - 1] + 1;
    }
    evaluate(
        remember(steps, columnsOf(features)),
        features,
        members,
        (feature, values) -> timed(feature, values, steps));
    for (int i = 0; i < steps.count(); i++) {
      rewards[i] = outputs[0][2 * i + 1];
    }
  }

  /** Returns each step as a clip of its own, after the one in memory, whose place it takes. */
  private StepTable remember(StepView steps, int[] wanted) {
    float[][] columns = new float[raw.size()][];
    IntStream.of(wanted).forEach(column -> columns[column] = new float[2 * steps.count()]);
    float[] step = new float[raw.size()];
    for (int i = 0; i < steps.count(); i++) {
      raw.encode(steps.observations(), steps.actions(), i, step);
      for (int column : wanted) {
        columns[column][2 * i] = columns[column][2 * i + 1] = step[column];
      }
      for (int slot = 0, at = i * memory.size(); slot < memory.columns().length; slot++, at++) {
        int column = memory.columns()[slot];
        if (!steps.first()[i] && columns[column] != null) {
          columns[column][2 * i] = steps.memory()[at];
        }
        steps.memory()[at] = step[column];
      }
    }
    return new StepTable(
        columns, IntStream.rangeClosed(1, steps.count()).map(i -> 2 * i).toArray());
  }

  /** Returns what single steps are paid of a signal, and updates its running value. */
  private float[] timed(Feature feature, float[] values, StepView steps) {
    float[] paid = new float[values.length];
    for (int i = 0; i < steps.count(); i++) {
      float value = values[2 * i + 1];
      if (feature.timing().runs()) {
        int at = i * memory.size() + memory.slotOf(feature);
        float running = steps.first()[i] ? 0 : steps.memory()[at];
        steps.memory()[at] =
            steps.first()[i]
                ? value
                : feature
                    .timing()
                    .advance(running, value, steps.memory()[(i + 1) * memory.size() - 1]);
        paid[2 * i + 1] = steps.memory()[at] - running;
      } else if (feature.timing().paysBefore(steps.ends()[i])) {
        paid[2 * i + 1] = value;
      }
    }
    return paid;
  }

  private void evaluate(
      StepTable table,
      List<Feature> features,
      boolean members,
      BiFunction<Feature, float[], float[]> timed) {
    int count = members ? formula.members() : 0;
    outputs = new float[members ? count + 2 : 1][table.rows()];
    for (Feature feature : features) {
      float[] values = table.values(feature.signal());
      float[] paid = feature.timing() == Timing.EACH ? values : timed.apply(feature, values);
      float[] own = weightsOf(feature);
      for (int output = 0; output <= count; output++) {
        if (own[output] != 0) {
          add(own[output], paid, outputs[output]);
        }
      }
    }
    if (members) {
      spread(count, outputs[count + 1]);
      add((float) -formula.pessimism(), outputs[count + 1], outputs[0]);
    }
  }

  private void spread(int count, float[] deviations) {
    float[] mean = new float[deviations.length];
    for (int member = 1; member <= count; member++) {
      add(1f / count, outputs[member], mean);
    }
    for (int member = 1; member <= count; member++) {
      float[] own = outputs[member];
      for (int i = 0; i < mean.length; i++) {
        deviations[i] += (own[i] - mean[i]) * (own[i] - mean[i]);
      }
    }
    for (int i = 0; i < mean.length; i++) {
      deviations[i] = (float) Math.sqrt(deviations[i] / count);
    }
  }

  private static void add(float weight, float[] values, float[] sums) {
    for (int i = 0; i < sums.length; i++) {
      sums[i] += weight * values[i];
    }
  }
}
