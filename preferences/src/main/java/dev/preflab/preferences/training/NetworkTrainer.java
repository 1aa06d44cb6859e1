package dev.preflab.preferences.training;

import static dev.preflab.core.BadInputException.require;
import static java.util.Objects.requireNonNull;

import dev.preflab.core.Seeds;
import dev.preflab.nn.NetworkWeights;
import dev.preflab.preferences.loop.Trainer;
import dev.preflab.preferences.loop.TrainingSet;
import dev.preflab.preferences.model.Centring;
import dev.preflab.preferences.model.InputEncoding;
import dev.preflab.preferences.model.NetworkReward;
import dev.preflab.preferences.model.RewardModel;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fits one reward network: for an epoch at each call, or until its loss stops falling. */
public final class NetworkTrainer implements Trainer {
  /** Training has converged when this many epochs in a row gain less than {@link #LEAST_GAIN}. */
  private static final int PATIENCE = 20;

  private static final double LEAST_GAIN = 1e-3;
  private static final int MAX_EPOCHS = 5000;

  private record Work(EncodedPairs data, Descent descent) {}

  private final NetworkSettings settings;
  private final int posteriorSamples;
  private final boolean converge;
  private final Seeds seeds;
  private @Nullable Work work;
  private long pairsTrained;

  private NetworkTrainer(
      NetworkSettings settings, int posteriorSamples, boolean converge, Seeds seeds) {
    this.settings = settings;
    this.posteriorSamples = posteriorSamples;
    this.converge = converge;
    this.seeds = seeds;
  }

  /** Returns a trainer whose every fit is one epoch. */
  public static Trainer byEpoch(NetworkSettings settings, Seeds seeds) {
    return new NetworkTrainer(settings, 0, false, seeds);
  }

  /** Returns a trainer whose every fit goes on until the loss stops falling. */
  public static Trainer converging(NetworkSettings settings, Seeds seeds) {
    return new NetworkTrainer(settings, 0, true, seeds);
  }

  /**
   * Returns a Bayes-by-Backprop trainer. Each fit is one epoch; its members are posterior samples.
   */
  public static Trainer bayesian(NetworkSettings settings, int samples, Seeds seeds) {
    return new NetworkTrainer(settings, samples, false, seeds);
  }

  @Override
  public RewardModel fit(TrainingSet set) {
    List<NetworkWeights> members = members(set);
    return Centring.centre(
        new NetworkReward(requireNonNull(work).data().inputs(), members, 0), set.preferences());
  }

  @Override
  public void train(TrainingSet set) {
    List<NetworkWeights> _ = members(set);
  }

  private List<NetworkWeights> members(TrainingSet set) {
    if (work == null) {
      var data = new EncodedPairs(InputEncoding.fit(set.spaces(), set.pool()));
      work = new Work(data, new Descent(settings, posteriorSamples > 0, data, seeds.random()));
    }
    EncodedPairs.Pair[] pairs = work.data().encode(set.preferences());
    int[] order = IntStream.range(0, pairs.length).toArray();
    double best = Double.POSITIVE_INFINITY;
    for (int epoch = 0, stale = 0;
        epoch < (converge ? MAX_EPOCHS : 1) && stale < PATIENCE;
        epoch++) {
      double loss = work.descent().epoch(pairs, order);
      require(Double.isFinite(loss), "the reward's training diverged; lower reward.learning-rate");
      pairsTrained += pairs.length;
      if (loss < best - LEAST_GAIN) {
        best = loss;
        stale = 0;
      } else {
        stale++;
      }
    }
    return Stream.generate(work.descent()::draw).limit(Math.max(1, posteriorSamples)).toList();
  }

  @Override
  public long pairsTrained() {
    return pairsTrained;
  }
}
