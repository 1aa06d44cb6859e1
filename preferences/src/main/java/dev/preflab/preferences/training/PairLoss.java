package dev.preflab.preferences.training;

import dev.preflab.nn.Matrix;
import dev.preflab.nn.Network;
import dev.preflab.nn.RowBatch;

/** The mean cross-entropy of a minibatch of preferences, and its gradient through a network. */
final class PairLoss {
  /** A minibatch goes through the network in parts of about this many rows, which fit the cache. */
  private static final int ROWS_PER_PASS = 224;

  private final Network network;
  private final EncodedPairs data;
  private final Objective objective;
  private final RowBatch batch;
  private final Matrix gradient = new Matrix(0, 1);

  PairLoss(Network network, EncodedPairs data, double noise) {
    this(network, data, new Objective.CrossEntropy(noise));
  }

  PairLoss(Network network, EncodedPairs data, Objective objective) {
    this.network = network;
    this.data = data;
    this.objective = objective;
    this.batch = new RowBatch(data.inputs().size());
  }

  /** Adds the gradient for the pairs {@code order[from..to)}, and returns their summed loss. */
  double accumulate(EncodedPairs.Pair[] pairs, int[] order, int from, int to) {
    return pass(network, pairs, order, from, to, true);
  }

  /** Returns another network's summed loss on the pairs that {@code order} lists. */
  double measure(Network other, EncodedPairs.Pair[] pairs, int[] order) {
    return pass(other, pairs, order, 0, order.length, false);
  }

  private double pass(
      Network network, EncodedPairs.Pair[] pairs, int[] order, int from, int to, boolean learns) {
    double loss = 0;
    for (int start = from, end = from; start < to; start = end) {
      batch.start(data.rows());
      for (; end < to && batch.matrix().rows() < ROWS_PER_PASS; end++) {
        gather(pairs[order[end]].first());
        gather(pairs[order[end]].second());
      }
      Matrix rewards = network.forward(batch.matrix());
      gradient.resize(rewards.rows()).clear();
      for (int i = start; i < end; i++) {
        EncodedPairs.Pair pair = pairs[order[i]];
        double lead = sum(pair.first(), rewards) - sum(pair.second(), rewards);
        loss += objective.loss(lead, pair.target());
        double slope = objective.slope(lead, pair.target()) / (to - from);
        // A settled pair's slope would otherwise end as subnormal floats, which are slow.
        if (Math.abs(slope) > 1e-15) {
          spread(pair.first(), (float) slope);
          spread(pair.second(), (float) -slope);
        }
      }
      if (learns) {
        network.backward(gradient);
      }
    }
    return loss;
  }

  private void gather(EncodedPairs.Visits clip) {
    for (int row : clip.rows()) {
      batch.add(row);
    }
  }

  private double sum(EncodedPairs.Visits clip, Matrix rewards) {
    double sum = 0;
    for (int i = 0; i < clip.rows().length; i++) {
      sum += clip.counts()[i] * rewards.get(batch.slot(clip.rows()[i]), 0);
    }
    return sum;
  }

  private void spread(EncodedPairs.Visits clip, float slope) {
    for (int i = 0; i < clip.rows().length; i++) {
      gradient.add(batch.slot(clip.rows()[i]), 0, clip.counts()[i] * slope);
    }
  }
}
