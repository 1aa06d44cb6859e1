package dev.preflab.preferences.strategies;

import dev.preflab.core.Sampling;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.loop.AskedPairs;
import dev.preflab.preferences.loop.Proposal;
import dev.preflab.preferences.loop.Situation;
import dev.preflab.preferences.loop.Strategy;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/** Asks the highest-scoring new pairs among the clips of the opening random questions. */
public record BestPairs(PairScore score) implements Strategy {
  /** Every pair is scored, so the clips are capped: above the 640 episodes of the benchmark. */
  private static final int MAX_CLIPS = 700;

  private record Scored(int first, int second, double score) {}

  @Override
  public List<Proposal> propose(Situation situation) {
    List<Clip> clips = Sampling.atMost(MAX_CLIPS, situation.openingClips(), situation.random());
    double[][] returns = situation.beliefs().returns(clips);
    // Keeping this many leaves enough even if every earlier question is among them.
    int kept = situation.wanted() + situation.log().size();
    var best = new PriorityQueue<>(Comparator.comparingDouble(Scored::score));
    for (int i = 0; i < clips.size(); i++) {
      for (int j = 0; j < i; j++) {
        double value = score.of(returns[i], returns[j]);
        if (best.size() < kept || value > best.element().score()) {
          best.add(new Scored(i, j, value));
          if (best.size() > kept) {
            best.remove();
          }
        }
      }
    }
    AskedPairs asked = situation.askedPairs();
    return best.stream()
        .sorted(Comparator.comparingDouble(Scored::score).reversed())
        .map(pair -> new Proposal(clips.get(pair.first()), clips.get(pair.second())))
        .filter(pair -> asked.add(pair.first(), pair.second()))
        .limit(situation.wanted())
        .toList();
  }
}
