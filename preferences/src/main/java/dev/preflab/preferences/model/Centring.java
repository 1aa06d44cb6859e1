package dev.preflab.preferences.model;

import dev.preflab.core.Sampling;
import dev.preflab.core.Seeds;
import dev.preflab.nn.DenseWeights;
import dev.preflab.nn.LayerWeights;
import dev.preflab.nn.NetworkWeights;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Preference;
import java.util.ArrayList;
import java.util.List;

/**
 * Comparisons of equally long clips say nothing of a reward's offset, so members would disagree on
 * it for no reason. This removes it.
 */
public final class Centring {
  /** Enough pairs to find a mean, however many labels there are. */
  private static final int SAMPLE = 128;

  private Centring() {}

  /**
   * Gives each member a mean of zero on the compared clips, unless unequal lengths fix its offset.
   */
  public static RewardModel centre(NetworkReward model, List<Preference> preferences) {
    if (preferences.stream().anyMatch(p -> p.first().length() != p.second().length())) {
      return model;
    }
    List<Clip> clips =
        Preference.clipsOf(Sampling.atMost(SAMPLE, preferences, new Seeds(0).random()));
    double steps = clips.stream().mapToDouble(Clip::length).sum();
    double[][] returns = model.evaluator().memberReturns(clips);
    List<NetworkWeights> centred = new ArrayList<>();
    int member = 0;
    for (NetworkWeights network : model.networks()) {
      List<LayerWeights> layers = new ArrayList<>(network.layers());
      var last = (DenseWeights) layers.removeLast();
      float[] bias = last.bias().clone();
      for (int output = 0; output < bias.length; output++, member++) {
        double sum = 0;
        for (double[] clip : returns) {
          sum += clip[member];
        }
        bias[output] -= (float) (sum / steps);
      }
      layers.add(new DenseWeights(last.weights(), bias, last.activation()));
      centred.add(new NetworkWeights(layers));
    }
    return new NetworkReward(model.inputs(), centred, model.pessimism());
  }
}
