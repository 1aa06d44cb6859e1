package dev.preflab.preferences.strategies;

import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.preferences.loop.Beliefs;
import dev.preflab.preferences.loop.Exchange;
import dev.preflab.preferences.loop.Proposal;
import dev.preflab.preferences.loop.Situation;
import dev.preflab.preferences.loop.Strategy;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The information-guided preference chain: it sorts the most informative clips into a chain, and
 * derives every preference that the order implies.
 *
 * @param chainSize the clips that a chain holds before a new one starts
 * @param active whether to choose newcomers by information gain, rather than at random
 * @param derives whether to train on the derived preferences
 */
public record Impec(int chainSize, boolean active, boolean derives) implements Strategy {
  @Override
  public List<Proposal> propose(Situation situation) {
    var history = new ChainHistory(situation.log());
    Insertion insertion = history.latest().orElse(null);
    if (insertion != null && insertion.state() == Insertion.State.WAITING) {
      return List.of();
    }
    if (insertion == null || insertion.state() != Insertion.State.SEARCHING) {
      insertion = begin(history, situation);
    }
    if (insertion == null) {
      return List.of();
    }
    Clip rival = insertion.chain().representative(nextBucket(insertion, situation.beliefs()));
    return List.of(new Proposal(insertion.clip(), rival, history.noteFor(insertion.chain())));
  }

  private @Nullable Insertion begin(ChainHistory history, Situation situation) {
    List<Clip> unused = new ArrayList<>(situation.openingClips());
    unused.removeIf(history::hasUsed);
    boolean needsChain =
        history.chains().isEmpty() || history.chains().getLast().clipCount() >= chainSize;
    if (unused.size() < (needsChain ? 2 : 1)) {
      return null;
    }
    // An empty chain has one position, so no founder is more informative than another.
    Chain chain =
        needsChain
            ? new Chain(unused.remove(situation.random().nextInt(unused.size())))
            : history.chains().getLast();
    int chosen =
        active
            ? mostInformative(unused, chain, situation.beliefs())
            : situation.random().nextInt(unused.size());
    return new Insertion(chain, unused.get(chosen));
  }

  private static int mostInformative(List<Clip> clips, Chain chain, Beliefs beliefs) {
    double[][] buckets = bucketReturns(chain, beliefs);
    double[] gains =
        Stream.of(beliefs.returns(clips))
            .mapToDouble(clip -> RankInformation.gain(clip, buckets))
            .toArray();
    return IntStream.range(0, gains.length)
        .reduce((a, b) -> gains[b] > gains[a] ? b : a)
        .orElseThrow();
  }

  /** Appendix B: the buckets nearest the predicted return ∓ its deviation, then binary search. */
  private static int nextBucket(Insertion insertion, Beliefs beliefs) {
    if (insertion.questions() >= 2) {
      return insertion.middleBucket();
    }
    double[] samples = beliefs.returns(List.of(insertion.clip()))[0];
    double mean = mean(samples);
    double deviation =
        Math.sqrt(
            DoubleStream.of(samples).map(r -> (r - mean) * (r - mean)).sum() / samples.length);
    double bound = insertion.questions() == 0 ? mean - deviation : mean + deviation;
    double[] gaps =
        Stream.of(bucketReturns(insertion.chain(), beliefs))
            .mapToDouble(bucket -> Math.abs(mean(bucket) - bound))
            .toArray();
    int nearest =
        IntStream.range(0, gaps.length).reduce((a, b) -> gaps[b] < gaps[a] ? b : a).orElseThrow();
    return insertion.isOpen(nearest) ? nearest : insertion.middleBucket();
  }

  /** Returns the mean return of each bucket's clips, as [bucket][sample]. */
  private static double[][] bucketReturns(Chain chain, Beliefs beliefs) {
    return chain.buckets().stream()
        .map(beliefs::returns)
        .map(
            clips ->
                IntStream.range(0, clips[0].length)
                    .mapToDouble(
                        sample ->
                            Stream.of(clips).mapToDouble(clip -> clip[sample]).sum() / clips.length)
                    .toArray())
        .toArray(double[][]::new);
  }

  private static double mean(double[] values) {
    return DoubleStream.of(values).average().orElseThrow();
  }

  @Override
  public List<Preference> derive(List<Exchange> log) {
    return derives ? new ChainHistory(log).derived() : List.of();
  }
}
