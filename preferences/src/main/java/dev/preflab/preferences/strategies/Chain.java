package dev.preflab.preferences.strategies;

import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Preference;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Clips in order, best first, in buckets of those that tied. */
public final class Chain {
  private final List<List<Clip>> buckets = new ArrayList<>();

  Chain(Clip founder) {
    insertBucket(0, founder);
  }

  public List<List<Clip>> buckets() {
    return buckets.stream().map(List::copyOf).toList();
  }

  int bucketCount() {
    return buckets.size();
  }

  int clipCount() {
    return buckets.stream().mapToInt(List::size).sum();
  }

  /** Returns the clip that stands for a bucket in questions. */
  Clip representative(int bucket) {
    return buckets.get(bucket).getFirst();
  }

  /** Returns the bucket that holds a clip, or -1. */
  int bucketOf(Clip clip) {
    return IntStream.range(0, buckets.size())
        .filter(i -> buckets.get(i).contains(clip))
        .findFirst()
        .orElse(-1);
  }

  void insertBucket(int position, Clip clip) {
    buckets.add(position, new ArrayList<>(List.of(clip)));
  }

  void join(int bucket, Clip clip) {
    buckets.get(bucket).add(clip);
  }

  /** Returns, by transitivity, a clip's preference against each other clip of the chain. */
  List<Preference> preferencesOf(Clip clip) {
    int own = bucketOf(clip);
    List<Preference> preferences = new ArrayList<>();
    for (int bucket = 0; bucket < buckets.size(); bucket++) {
      for (Clip other : buckets.get(bucket)) {
        if (!other.equals(clip)) {
          preferences.add(new Preference(clip, other, (1 + Integer.signum(bucket - own)) / 2.0));
        }
      }
    }
    return preferences;
  }
}
