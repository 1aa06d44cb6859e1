package dev.preflab.preferences.training;

import dev.preflab.core.Sampling;
import dev.preflab.core.Seeds;
import dev.preflab.nn.DenseWeights;
import dev.preflab.nn.LayerWeights;
import dev.preflab.nn.NetworkWeights;
import dev.preflab.nn.RunningMoments;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.preferences.loop.Trainer;
import dev.preflab.preferences.loop.TrainingSet;
import dev.preflab.preferences.model.Centring;
import dev.preflab.preferences.model.InputEncoding;
import dev.preflab.preferences.model.NetworkReward;
import dev.preflab.preferences.model.RewardModel;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The reward predictor of Christiano et al. (2017): bootstrapped networks, normalised and averaged.
 */
public final class EnsembleTrainer implements Trainer {
  /** Enough clips to find a member's deviation. */
  private static final int NORMALISING_CLIPS = 256;

  private static final EncodedPairs.Visits NO_CLIP =
      new EncodedPairs.Visits(new int[0], new int[0]);

  private record Work(EncodedPairs data, List<EnsembleMember> members, double returnUnit) {}

  private final NetworkSettings network;
  private final EnsembleSettings ensemble;
  private final @Nullable ToDoubleFunction<Clip> trueReturn;
  private final Seeds seeds;
  private @Nullable Work work;
  private long pairsTrained;

  /**
   * Makes a trainer.
   *
   * @param trueReturn null, except in the paper's ablation that regresses on the compared clips'
   *     true returns
   */
  public EnsembleTrainer(
      NetworkSettings network,
      EnsembleSettings ensemble,
      @Nullable ToDoubleFunction<Clip> trueReturn,
      Seeds seeds) {
    this.network = network;
    this.ensemble = ensemble;
    this.trueReturn = trueReturn;
    this.seeds = seeds;
  }

  @Override
  public RewardModel fit(TrainingSet set) {
    int epochs = Math.multiplyExact(ensemble.epochs(), work == null ? ensemble.firstFit() : 1);
    if (work == null) {
      work = start(set);
    }
    List<Preference> all = set.preferences();
    int first = ensemble.kept() > 0 ? Math.max(0, all.size() - ensemble.kept()) : 0;
    EncodedPairs.Pair[] pairs = examples(work, all.subList(first, all.size()));
    pairsTrained +=
        work.members().parallelStream().mapToLong(member -> member.train(pairs, epochs)).sum();
    InputEncoding inputs = work.data().inputs();
    List<NetworkWeights> members = work.members().stream().map(EnsembleMember::weights).toList();
    List<Clip> clips = Sampling.atMost(NORMALISING_CLIPS, set.pool(), seeds.random("normalising"));
    return Centring.centre(
        new NetworkReward(inputs, normalised(inputs, members, clips), 0), set.preferences());
  }

  private Work start(TrainingSet set) {
    var data = new EncodedPairs(InputEncoding.fit(set.spaces(), set.pool()));
    Objective objective =
        trueReturn == null
            ? new Objective.CrossEntropy(network.noise())
            : new Objective.SquaredError();
    List<EnsembleMember> members =
        IntStream.range(0, ensemble.members())
            .mapToObj(
                i ->
                    new EnsembleMember(network, ensemble, objective, data, seeds.child(i).random()))
            .toList();
    var returns = new RunningMoments(1);
    if (trueReturn != null) {
      for (Clip clip : Preference.clipsOf(set.preferences())) {
        returns.add(new float[] {(float) trueReturn.applyAsDouble(clip)}, 0);
      }
    }
    return new Work(data, members, returns.deviation(0) > 0 ? returns.deviation(0) : 1);
  }

  /** Returns the answers or, for regression, each of their clips against none with its return. */
  private EncodedPairs.Pair[] examples(Work started, List<Preference> preferences) {
    EncodedPairs.Pair[] pairs = started.data().encode(preferences);
    if (trueReturn == null) {
      return pairs;
    }
    var single = new EncodedPairs.Pair[2 * pairs.length];
    for (int i = 0; i < pairs.length; i++) {
      single[2 * i] =
          new EncodedPairs.Pair(
              pairs[i].first(),
              NO_CLIP,
              trueReturn.applyAsDouble(preferences.get(i).first()) / started.returnUnit());
      single[2 * i + 1] =
          new EncodedPairs.Pair(
              pairs[i].second(),
              NO_CLIP,
              trueReturn.applyAsDouble(preferences.get(i).second()) / started.returnUnit());
    }
    return single;
  }

  /** Gives every member the same deviation: their mean one, so that the unit stays the logit. */
  private static List<NetworkWeights> normalised(
      InputEncoding inputs, List<NetworkWeights> members, List<Clip> clips) {
    double[] deviations =
        members.stream()
            .mapToDouble(member -> deviation(new NetworkReward(inputs, List.of(member), 0), clips))
            .toArray();
    double common = DoubleStream.of(deviations).average().orElseThrow();
    return IntStream.range(0, members.size())
        .mapToObj(
            i -> scaled(members.get(i), deviations[i] > 0 ? (float) (common / deviations[i]) : 1))
        .toList();
  }

  /** Where lengths differ, the offset was learned too, and counts. */
  private static double deviation(NetworkReward member, List<Clip> clips) {
    float[] rewards = member.evaluator().rewards(clips);
    var moments = new RunningMoments(1);
    IntStream.range(0, rewards.length).forEach(step -> moments.add(rewards, step));
    return clips.stream().mapToInt(Clip::length).distinct().count() > 1
        ? Math.hypot(moments.mean(0), moments.deviation(0))
        : moments.deviation(0);
  }

  private static NetworkWeights scaled(NetworkWeights member, float factor) {
    List<LayerWeights> layers = new ArrayList<>(member.layers());
    var last = (DenseWeights) layers.removeLast();
    float[] weights = last.weights().clone();
    for (int i = 0; i < weights.length; i++) {
      weights[i] *= factor;
    }
    layers.add(new DenseWeights(weights, new float[] {last.bias()[0] * factor}, last.activation()));
    return new NetworkWeights(layers);
  }

  @Override
  public long pairsTrained() {
    return pairsTrained;
  }
}
