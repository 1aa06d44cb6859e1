package dev.preflab.preferences.strategies;

import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.preferences.loop.Exchange;
import dev.preflab.preferences.loop.Question;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * IMPEC's state, replayed from the log. A chain question has the newcomer first and a member of the
 * chain second, and its note numbers the chain.
 */
public final class ChainHistory {
  private static final String NOTE = "chain ";

  private final SequencedMap<String, Chain> chains = new LinkedHashMap<>();
  private final Set<Clip> used = new HashSet<>();
  private final List<Preference> derived = new ArrayList<>();
  private @Nullable Insertion latest;

  public ChainHistory(List<Exchange> log) {
    for (Exchange exchange : log) {
      Question question = exchange.question();
      if (question.note().startsWith(NOTE)) {
        if (latest == null || !latest.clip().equals(question.first())) {
          collectDerived();
          latest =
              new Insertion(
                  chains.computeIfAbsent(question.note(), _ -> new Chain(question.second())),
                  question.first());
        }
        used.add(question.first());
        used.add(question.second());
        latest.take(question.second(), exchange.choice());
      }
    }
    collectDerived();
  }

  private void collectDerived() {
    if (latest != null) {
      derived.addAll(latest.derived());
    }
  }

  public List<Chain> chains() {
    return List.copyOf(chains.values());
  }

  List<Preference> derived() {
    return derived;
  }

  Optional<Insertion> latest() {
    return Optional.ofNullable(latest);
  }

  /** Says whether a clip is in a chain, or has been tried. */
  boolean hasUsed(Clip clip) {
    return used.contains(clip);
  }

  /** Returns the note for a question about this chain, which may be a new one. */
  String noteFor(Chain chain) {
    int known = chains().indexOf(chain);
    return NOTE + (known < 0 ? chains.size() : known);
  }
}
