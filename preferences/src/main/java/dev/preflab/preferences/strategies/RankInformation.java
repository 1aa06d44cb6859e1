package dev.preflab.preferences.strategies;

import dev.preflab.preferences.clips.BradleyTerry;
import java.util.Arrays;

/** Equations 2 and 3 of the IMPEC paper. Returns are given for each posterior sample. */
final class RankInformation {
  private RankInformation() {}

  /** Equation 2: the information that a clip's position in the chain gives about the weights. */
  static double gain(double[] clip, double[][] buckets) {
    int samples = clip.length;
    double[][] positions = new double[samples][];
    Arrays.setAll(positions, sample -> positionProbabilities(clip, buckets, sample));
    double gain = 0;
    for (int position = 0; position <= buckets.length; position++) {
      double sum = 0;
      for (double[] sample : positions) {
        sum += sample[position];
      }
      for (double[] sample : positions) {
        if (sample[position] > 0) {
          gain += sample[position] * Math.log(samples * sample[position] / sum);
        }
      }
    }
    return gain / samples;
  }

  /** Equation 3, normalised: P(above beats clip) × P(clip beats below), one-sided at the ends. */
  static double[] positionProbabilities(double[] clip, double[][] buckets, int sample) {
    double[] probabilities = new double[buckets.length + 1];
    double losesToAbove = 1;
    double sum = 0;
    for (int position = 0; position <= buckets.length; position++) {
      double beatsBelow =
          position == buckets.length
              ? 1
              : BradleyTerry.probability(clip[sample] - buckets[position][sample]);
      probabilities[position] = losesToAbove * beatsBelow;
      sum += probabilities[position];
      losesToAbove = 1 - beatsBelow;
    }
    for (int position = 0; position <= buckets.length; position++) {
      probabilities[position] /= sum;
    }
    return probabilities;
  }
}
