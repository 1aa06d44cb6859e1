package dev.preflab.preferences.strategies;

import dev.preflab.preferences.clips.Choice;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Preference;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The search for one clip's place in a chain. Position p lies just above bucket p. */
final class Insertion {
  enum State {
    /** It needs another question. */
    SEARCHING,
    /** One of its questions is open. */
    WAITING,
    PLACED,
    /** A skip ended it; its direct answers still count. */
    ABANDONED
  }

  private final Chain chain;
  private final Clip clip;
  private final Set<Clip> compared = new HashSet<>();
  private State state = State.SEARCHING;
  private int highest;
  private int lowest;

  Insertion(Chain chain, Clip clip) {
    this.chain = chain;
    this.clip = clip;
    this.lowest = chain.bucketCount();
  }

  /** Takes the answer to "this clip, or {@code other}?", and places the clip if that settles it. */
  void take(Clip other, @Nullable Choice choice) {
    compared.add(other);
    int bucket = chain.bucketOf(other);
    // After a retraction, a later question may be about a bucket that no longer matters.
    if (state != State.SEARCHING || !isOpen(bucket)) {
      return;
    }
    switch (choice) {
      case null -> state = State.WAITING;
      case SKIP -> state = State.ABANDONED;
      case TIE -> {
        chain.join(bucket, clip);
        state = State.PLACED;
      }
      case FIRST -> lowest = bucket;
      case SECOND -> highest = bucket + 1;
    }
    if (highest == lowest) {
      chain.insertBucket(highest, clip);
      state = State.PLACED;
    }
  }

  /** Says whether a comparison with this bucket would narrow the search. */
  boolean isOpen(int bucket) {
    return bucket >= highest && bucket < lowest;
  }

  int middleBucket() {
    return (highest + lowest - 1) / 2;
  }

  /** Returns what follows from the clip's place, less what was asked directly. */
  List<Preference> derived() {
    return state != State.PLACED
        ? List.of()
        : chain.preferencesOf(clip).stream().filter(p -> !compared.contains(p.second())).toList();
  }

  int questions() {
    return compared.size();
  }

  State state() {
    return state;
  }

  Chain chain() {
    return chain;
  }

  Clip clip() {
    return clip;
  }
}
