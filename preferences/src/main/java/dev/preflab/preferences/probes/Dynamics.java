package dev.preflab.preferences.probes;

import dev.preflab.nn.Activation;
import dev.preflab.nn.Adam;
import dev.preflab.nn.DenseWeights;
import dev.preflab.nn.Matrix;
import dev.preflab.nn.Network;
import dev.preflab.nn.NetworkWeights;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.model.InputEncoding;
import dev.preflab.rl.Episode;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A small network that predicts how the columns change, and whether an episode terminates. */
final class Dynamics {
  private static final int SAMPLES = 8192;
  private static final int BATCH = 128;
  private static final int UPDATES = 800;
  private static final int WIDTH = 64;

  /** Terminations are rare, so they make up this share of the samples whatever their own. */
  private static final double TERMINAL_SHARE = 0.04;

  private final int size;
  private final InputEncoding encoding;
  private final Network network;
  private final Matrix inputs;
  private final float[] row;

  // One value for each column.
  private final float[] usualChange;
  private final float[] drift;
  private final float[] low;
  private final float[] high;
  private final boolean[] foreseen;

  Dynamics(Logs logs, RandomGenerator random) {
    size = logs.spaces().observationSize();
    List<Clip> steps = sample(logs, random);
    encoding = InputEncoding.fit(logs.spaces(), steps);
    inputs = new Matrix(0, encoding.size());
    row = new float[encoding.size()];
    network =
        new NetworkWeights(
                List.of(
                    DenseWeights.uniform(encoding.size(), WIDTH, Activation.RELU, random),
                    DenseWeights.uniform(WIDTH, WIDTH, Activation.RELU, random),
                    DenseWeights.uniform(WIDTH, size + 1, Activation.IDENTITY, random)))
            .toNetwork();
    float[][] seen = steps.stream().map(step -> Logs.observation(step, 0)).toArray(float[][]::new);
    float[][] targets = steps.stream().map(this::change).toArray(float[][]::new);
    usualChange = new float[size];
    drift = new float[size];
    low = new float[size];
    high = new float[size];
    IntStream.range(0, size).forEach(column -> describe(column, seen, targets));
    train(steps, targets, random);
    foreseen = foreseen(steps, targets);
  }

  /** Returns steps whose next one is known, and some that terminate. */
  private static List<Clip> sample(Logs logs, RandomGenerator random) {
    List<Clip> longer = logs.clips().stream().filter(clip -> clip.length() > 1).toList();
    List<Clip> ended =
        logs.clips().stream().filter(clip -> clip.ending() == Episode.End.TERMINATED).toList();
    return Stream.generate(
            () -> {
              boolean terminal = !ended.isEmpty() && random.nextDouble() < TERMINAL_SHARE;
              Clip clip =
                  terminal
                      ? ended.get(random.nextInt(ended.size()))
                      : longer.get(random.nextInt(longer.size()));
              return new Clip(
                  clip.episode(),
                  terminal ? clip.end() - 1 : random.nextInt(clip.start(), clip.end() - 1),
                  1);
            })
        .limit(SAMPLES)
        .toList();
  }

  /** Returns each column's change after a step, and then 1 if there was no next step. */
  private float[] change(Clip step) {
    float[] change = new float[size + 1];
    if (step.ending() == Episode.End.TERMINATED) {
      change[size] = 1;
    } else {
      float[] now = Logs.observation(step, 0);
      float[] next = Logs.observation(step, 1);
      IntStream.range(0, size).forEach(column -> change[column] = next[column] - now[column]);
    }
    return change;
  }

  /** Notes a column's range and its usual change, and puts its targets in units of that. */
  private void describe(int column, float[][] seen, float[][] targets) {
    DoubleSummaryStatistics values =
        Stream.of(seen).mapToDouble(step -> step[column]).summaryStatistics();
    low[column] = (float) values.getMin();
    high[column] = (float) values.getMax();
    double[] changes =
        Stream.of(targets)
            .filter(target -> target[size] == 0)
            .mapToDouble(target -> target[column])
            .sorted()
            .toArray();
    double least = changes[changes.length / 10];
    double most = changes[changes.length * 9 / 10];
    // A clock runs on whatever the agent does.
    drift[column] =
        most - least < 0.1 * Math.abs(most + least) ? (float) changes[changes.length / 2] : 0;
    usualChange[column] =
        (float)
            (most > least && drift[column] == 0
                ? Math.max(-least, most)
                : Math.max(-changes[0], changes[changes.length - 1]));
    for (float[] target : targets) {
      target[column] =
          usualChange[column] > 0 && target[size] == 0
              ? (target[column] - drift[column]) / usualChange[column]
              : 0;
    }
  }

  private void train(List<Clip> steps, float[][] targets, RandomGenerator random) {
    var adam = new Adam(network.parameters(), 1e-8);
    float[][] encoded = steps.stream().map(this::encoded).toArray(float[][]::new);
    for (int update = 0; update < UPDATES; update++) {
      int[] chosen = random.ints(BATCH, 0, encoded.length).toArray();
      inputs.resize(BATCH);
      IntStream.range(0, BATCH).forEach(i -> inputs.setRow(i, encoded[chosen[i]], 0));
      Matrix outputs = network.forward(inputs);
      for (int i = 0; i < BATCH; i++) {
        float[] target = targets[chosen[i]];
        for (int column = 0; column <= size; column++) {
          // Huber's loss, so that an angle which wraps does not drag the rest along.
          float error = Math.max(-0.5f, Math.min(0.5f, outputs.get(i, column) - target[column]));
          outputs.set(i, column, target[size] == 1 && column < size ? 0 : error / BATCH);
        }
      }
      network.backward(outputs);
      adam.step(0.01 * (1 - (double) update / UPDATES), 0, 1);
    }
  }

  private float[] encoded(Clip step) {
    float[] values = new float[encoding.size()];
    encoding.encode(step.episode(), step.start(), values);
    return values;
  }

  /** Returns which columns it predicts with under half of the error of assuming no change. */
  private boolean[] foreseen(List<Clip> steps, float[][] targets) {
    inputs.resize(steps.size() / 8);
    IntStream.range(0, inputs.rows()).forEach(i -> inputs.setRow(i, encoded(steps.get(i)), 0));
    Matrix outputs = network.forward(inputs);
    boolean[] known = new boolean[size];
    for (int column = 0; column < size; column++) {
      double gain = 0;
      for (int i = 0; i < outputs.rows(); i++) {
        gain +=
            targets[i][size] == 1
                ? 0
                : Math.min(2, Math.abs(targets[i][column])) / 2
                    - Math.min(2, Math.abs(outputs.get(i, column) - targets[i][column]));
      }
      known[column] = gain > 0;
    }
    return known;
  }

  private Matrix predict(float[][] observations, float[][] actions) {
    inputs.resize(observations.length);
    for (int i = 0; i < observations.length; i++) {
      encoding.encode(observations[i], actions[i], 0, row);
      inputs.setRow(i, row, 0);
    }
    return network.forward(inputs);
  }

  /**
   * Moves the foreseen columns one step on, within their logged ranges, and returns which rows
   * terminate.
   */
  boolean[] advance(float[][] observations, float[][] actions) {
    Matrix outputs = predict(observations, actions);
    boolean[] terminated = new boolean[observations.length];
    for (int i = 0; i < observations.length; i++) {
      for (int column = 0; column < size; column++) {
        if (foreseen[column]) {
          observations[i][column] =
              Math.max(
                  low[column],
                  Math.min(
                      high[column],
                      observations[i][column]
                          + drift[column]
                          + usualChange[column] * outputs.get(i, column)));
        }
      }
      terminated[i] = outputs.get(i, size) > 0.5;
    }
    return terminated;
  }

  /**
   * Returns how far each row's foreseen columns would move on average, in usual changes. A
   * termination counts as a great move.
   */
  double[] motion(float[][] observations, float[][] actions) {
    Matrix outputs = predict(observations, actions);
    return IntStream.range(0, observations.length)
        .mapToDouble(
            i ->
                Math.max(0, outputs.get(i, size))
                    + IntStream.range(0, size)
                        .filter(this::foresees)
                        .mapToDouble(column -> Math.abs(outputs.get(i, column)))
                        .average()
                        .orElseThrow())
        .toArray();
  }

  boolean foresees(int column) {
    return foreseen[column];
  }

  boolean foreseesAny() {
    return IntStream.range(0, size).anyMatch(this::foresees);
  }

  /** Returns what a column gains at each step if it is a clock, and else 0. */
  float drift(int column) {
    return drift[column];
  }

  /**
   * Returns how far apart two observations are in the foreseen column where they differ most, in
   * usual changes or in deviations.
   */
  double gap(float[] one, float[] other, boolean inChanges) {
    double gap = 0;
    for (int column = 0; column < size; column++) {
      if (foreseen[column]) {
        gap =
            Math.max(
                gap,
                Math.abs(one[column] - other[column])
                    * (inChanges ? 1 / usualChange[column] : encoding.scaling().factor()[column]));
      }
    }
    return gap;
  }
}
