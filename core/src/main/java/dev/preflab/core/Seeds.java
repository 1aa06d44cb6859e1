package dev.preflab.core;

import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/**
 * A tree of random streams. Each purpose names its own branch, so that one part's draws never shift
 * another's, whatever the order or the number of threads.
 */
public record Seeds(long value) {
  /** Returns the branch for a purpose. */
  public Seeds child(String purpose) {
    return child(purpose.hashCode());
  }

  /** Returns the branch for a numbered member, round or iteration. */
  public Seeds child(long index) {
    long mixed = new SplittableRandom(value).nextLong();
    return new Seeds(new SplittableRandom(mixed + index).nextLong());
  }

  /** Starts this branch's stream from its beginning. */
  public RandomGenerator random() {
    return new SplittableRandom(value);
  }

  /** Starts the stream for a purpose from its beginning. */
  public RandomGenerator random(String purpose) {
    return child(purpose).random();
  }
}
