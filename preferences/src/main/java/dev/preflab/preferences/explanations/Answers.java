package dev.preflab.preferences.explanations;

import static java.util.Objects.requireNonNull;

import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.preferences.model.InputEncoding;
import dev.preflab.rl.Spaces;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The compared clips' raw inputs, laid out so that a feature is summed over all clips at once. */
final class Answers {
  /** [step][column][clip], with the clips longest first, so later steps hold fewer of them. */
  private final float[][][] steps;

  private final float[][] scratch;
  private final float[] sums;
  private final int[] firsts;
  private final int[] seconds;
  private final double[] targets;
  private final Map<Term, List<float[]>> known = new HashMap<>();

  Answers(Spaces spaces, List<Preference> preferences) {
    InputEncoding raw = InputEncoding.raw(spaces);
    List<Clip> clips =
        Preference.clipsOf(preferences).stream()
            .sorted(Comparator.comparingInt(Clip::length).reversed())
            .toList();
    steps = new float[clips.getFirst().length()][][];
    scratch = new float[steps.length][];
    float[] row = new float[raw.size()];
    for (int t = 0, count = clips.size(); t < steps.length; t++) {
      while (clips.get(count - 1).length() <= t) {
        count--;
      }
      steps[t] = new float[row.length][count];
      scratch[t] = t > 0 && scratch[t - 1].length == count ? scratch[t - 1] : new float[count];
      for (int clip = 0; clip < count; clip++) {
        raw.encode(clips.get(clip).episode(), clips.get(clip).start() + t, row);
        for (int column = 0; column < row.length; column++) {
          steps[t][column][clip] = row[column];
        }
      }
    }
    Map<Clip, Integer> numbers = new HashMap<>();
    clips.forEach(clip -> numbers.put(clip, numbers.size()));
    sums = new float[clips.size()];
    firsts = preferences.stream().mapToInt(p -> requireNonNull(numbers.get(p.first()))).toArray();
    seconds = preferences.stream().mapToInt(p -> requireNonNull(numbers.get(p.second()))).toArray();
    targets = preferences.stream().mapToDouble(Preference::target).toArray();
  }

  int count() {
    return targets.length;
  }

  double[] targets() {
    return targets;
  }

  float[][][] steps() {
    return steps;
  }

  /** Returns, for each pair, how far the first clip leads the second in this feature's sum. */
  float[] leads(Feature feature) {
    Arrays.fill(sums, 0);
    for (int t = 0; t < steps.length; t++) {
      feature.addTo(sums, steps[t], scratch[t]);
    }
    float[] leads = new float[targets.length];
    for (int pair = 0; pair < leads.length; pair++) {
      leads[pair] = sums[firsts[pair]] - sums[seconds[pair]];
    }
    return leads;
  }

  Design design(List<Term> terms) {
    return new Design(terms.stream().flatMap(term -> leads(term).stream()).toList(), count());
  }

  private List<float[]> leads(Term term) {
    return known.computeIfAbsent(term, _ -> term.features().stream().map(this::leads).toList());
  }

  /** Returns the variance of a pair's lead if the term's weights were standard normal. */
  double meanSquaredLead(Term term) {
    double sum = 0;
    for (float[] leads : leads(term)) {
      for (float lead : leads) {
        sum += lead * lead;
      }
    }
    return sum / count();
  }

  /** Gives each clip the sum of its pairs' values, with the sign of its side. */
  float[] byClip(double[] pairValues) {
    float[] values = new float[sums.length];
    for (int pair = 0; pair < pairValues.length; pair++) {
      values[firsts[pair]] += (float) pairValues[pair];
      values[seconds[pair]] -= (float) pairValues[pair];
    }
    return values;
  }
}
