package dev.preflab.preferences.loop;

import dev.preflab.preferences.clips.Clip;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A set of pairs of clips, in either order, which keeps questions from repeating. */
public final class AskedPairs {
  private record Pair(Clip first, Clip second) {}

  private final Set<Pair> pairs = new HashSet<>();

  public AskedPairs(List<Exchange> log) {
    log.forEach(exchange -> add(exchange.question().first(), exchange.question().second()));
  }

  /** Adds a pair, and says whether it is new. */
  public boolean add(Clip first, Clip second) {
    return !pairs.contains(new Pair(second, first)) && pairs.add(new Pair(first, second));
  }
}
