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
 */
public record Situation(
    List<Clip> candidates,
    List<Exchange> log,
    Beliefs beliefs,
    int wanted,
    RandomGenerator random) {
  /** Returns the clips of the random pairs that came before the strategy's first question. */
  public List<Clip> openingClips() {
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
