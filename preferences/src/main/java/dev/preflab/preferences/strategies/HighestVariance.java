package dev.preflab.preferences.strategies;

import dev.preflab.preferences.clips.BradleyTerry;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.loop.AskedPairs;
import dev.preflab.preferences.loop.Proposal;
import dev.preflab.preferences.loop.Situation;
import dev.preflab.preferences.loop.Strategy;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * The questions of Christiano et al. (2017): of some random pairs, those on whose answer the
 * members' predictions vary most.
 *
 * @param candidates the pairs drawn for each question
 */
public record HighestVariance(int candidates) implements Strategy {
  private record Scored(Proposal pair, double variance) {}

  @Override
  public List<Proposal> propose(Situation situation) {
    List<Clip> clips = situation.candidates();
    AskedPairs taken = situation.askedPairs();
    List<Proposal> drawn = new ArrayList<>();
    for (long draw = 0; draw < (long) candidates * situation.wanted(); draw++) {
      int first = situation.random().nextInt(clips.size());
      int second = (first + 1 + situation.random().nextInt(clips.size() - 1)) % clips.size();
      if (taken.add(clips.get(first), clips.get(second))) {
        drawn.add(new Proposal(clips.get(first), clips.get(second)));
      }
    }
    double[][] firsts = situation.beliefs().returns(drawn.stream().map(Proposal::first).toList());
    double[][] seconds = situation.beliefs().returns(drawn.stream().map(Proposal::second).toList());
    return IntStream.range(0, drawn.size())
        .mapToObj(i -> new Scored(drawn.get(i), variance(firsts[i], seconds[i])))
        .sorted(Comparator.comparingDouble(Scored::variance).reversed())
        .limit(situation.wanted())
        .map(Scored::pair)
        .toList();
  }

  /** Returns the variance across members of the probability that the first clip is chosen. */
  static double variance(double[] first, double[] second) {
    double[] chances =
        IntStream.range(0, first.length)
            .mapToDouble(member -> BradleyTerry.probability(first[member] - second[member]))
            .toArray();
    double mean = DoubleStream.of(chances).average().orElseThrow();
    return DoubleStream.of(chances).map(p -> (p - mean) * (p - mean)).average().orElseThrow();
  }
}
