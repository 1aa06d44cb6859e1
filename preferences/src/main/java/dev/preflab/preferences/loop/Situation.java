package dev.preflab.preferences.loop;

import dev.preflab.preferences.clips.Clip;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/**
 * What a strategy sees.
 *
 * @param candidates the pool's clips, or a sample of a large pool
 * @param log every question so far, in the order of asking
 * @param beliefs the latest reward model and its members' returns
 * @param poolMoves whether new clips replace the old ones, as they do while a policy trains
 */
public record Situation(
    List<Clip> candidates,
    List<Exchange> log,
    Beliefs beliefs,
    int wanted,
    RandomGenerator random,
    boolean poolMoves) {

  /** Describes a pool that stays as it is. */
  public Situation(
      List<Clip> candidates,
      List<Exchange> log,
      Beliefs beliefs,
      int wanted,
      RandomGenerator random) {
    this(candidates, log, beliefs, wanted, random, false);
  }

  /**
   * Returns the clips of the random pairs that came before the strategy's first question. Where the
   * pool moves, those are out of date, and the candidates take their place.
   */
  public List<Clip> openingClips() {
    if (poolMoves) {
      return candidates;
    }
    return log.stream()
        .map(Exchange::question)
        .takeWhile(question -> question.note().equals(Proposal.RANDOM))
        .flatMap(question -> Stream.of(question.first(), question.second()))
        .distinct()
        .toList();
  }

  /** Returns the pairs asked so far, in a new set that the caller may add to. */
  public AskedPairs askedPairs() {
    return new AskedPairs(log);
  }
}
