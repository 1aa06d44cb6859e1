package dev.preflab.preferences.model;

import dev.preflab.nn.DistinctRows;
import dev.preflab.nn.Matrix;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.rl.Episode;
import dev.preflab.rl.StepView;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Evaluates networks in batches, each distinct step once. */
final class NetworkEvaluator implements RewardEvaluator {
  private static final int QUEUE = 8192;

  /** Receives the result for a queued step: the step's tag, and its row in the batch. */
  private interface Sink {
    void accept(int tag, int row);
  }

  private final EncodedReward model;
  private final List<UnaryOperator<Matrix>> networks;
  private final DistinctRows batch;
  private final Matrix members;
  private final float[] input;
  private final float[] rewards;
  private final float[] deviations;
  private final Map<Object, Integer> rowsOfImages = new HashMap<>();
  private final int[] queuedTags = new int[QUEUE];
  private final int[] queuedRows = new int[QUEUE];
  private int queued;

  NetworkEvaluator(EncodedReward model) {
    this.model = model;
    networks = model.open();
    batch = new DistinctRows(model.inputs().size());
    members = new Matrix(Matrix.rowsPerPass(model.inputs().size()), model.members());
    rewards = new float[members.rows()];
    deviations = new float[members.rows()];
    input = new float[model.inputs().size()];
  }

  @Override
  public void pay(StepView steps, float[] results) {
    Sink sink = (step, row) -> results[step] = rewards[row];
    for (int step = 0; step < steps.count(); step++) {
      model.inputs().encode(steps.observations(), steps.actions(), step, input);
      queue(step, batch.add(input, 0), sink);
    }
    flush(sink);
  }

  @Override
  public double[][] score(List<Clip> clips, float[] stepRewards, float[] uncertainties) {
    int[] next = {0};
    double[][] returns = new double[clips.size()][members.columns()];
    visit(
        clips,
        (clip, row) -> {
          stepRewards[next[0]] = rewards[row];
          uncertainties[next[0]++] = deviations[row];
          addMembers(row, returns[clip]);
        });
    return returns;
  }

  @Override
  public double[] returns(List<Clip> clips) {
    double[] returns = new double[clips.size()];
    visit(clips, (clip, row) -> returns[clip] += rewards[row]);
    return returns;
  }

  @Override
  public double[][] memberReturns(List<Clip> clips) {
    double[][] returns = new double[clips.size()][members.columns()];
    visit(clips, (clip, row) -> addMembers(row, returns[clip]));
    return returns;
  }

  private void addMembers(int row, double[] returns) {
    for (int member = 0; member < returns.length; member++) {
      returns[member] += members.get(row, member);
    }
  }

  private void visit(List<Clip> clips, Sink sink) {
    for (int i = 0; i < clips.size(); i++) {
      Clip clip = clips.get(i);
      for (int step = clip.start(); step < clip.end(); step++) {
        queue(i, rowOf(clip.episode(), step), sink);
      }
    }
    flush(sink);
  }

  private int rowOf(Episode episode, int step) {
    return model.inputs().spaces().holdsImages()
        ? rowsOfImages.computeIfAbsent(
            model.inputs().identity(episode, step), _ -> encode(episode, step))
        : encode(episode, step);
  }

  private int encode(Episode episode, int step) {
    model.inputs().encode(episode, step, input);
    return batch.add(input, 0);
  }

  private void queue(int tag, int row, Sink sink) {
    queuedTags[queued] = tag;
    queuedRows[queued++] = row;
    if (queued == QUEUE || batch.matrix().rows() == members.rows()) {
      flush(sink);
    }
  }

  private void flush(Sink sink) {
    int rows = batch.matrix().rows();
    int firstMember = 0;
    for (UnaryOperator<Matrix> network : networks) {
      Matrix outputs = network.apply(batch.matrix());
      for (int row = 0; row < rows; row++) {
        for (int column = 0; column < outputs.columns(); column++) {
          members.set(row, firstMember + column, outputs.get(row, column));
        }
      }
      firstMember += outputs.columns();
    }
    for (int row = 0; row < rows; row++) {
      combine(row);
    }
    for (int i = 0; i < queued; i++) {
      sink.accept(queuedTags[i], queuedRows[i]);
    }
    queued = 0;
    batch.clear();
    rowsOfImages.clear();
  }

  private void combine(int row) {
    int count = members.columns();
    double mean = 0;
    for (int member = 0; member < count; member++) {
      mean += members.get(row, member);
    }
    mean /= count;
    double squares = 0;
    for (int member = 0; member < count; member++) {
      double gap = members.get(row, member) - mean;
      squares += gap * gap;
    }
    deviations[row] = (float) Math.sqrt(squares / count);
    rewards[row] = (float) (mean - model.pessimism() * deviations[row]);
  }
}
