package dev.preflab.core;

import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Random orders and subsets of indices, which the JDK offers only for boxed lists. */
public final class Sampling {
  private Sampling() {}

  /** Shuffles in place. */
  public static void shuffle(int[] values, RandomGenerator random) {
    for (int i = values.length - 1; i > 0; i--) {
      int j = random.nextInt(i + 1);
      int moved = values[i];
      values[i] = values[j];
      values[j] = moved;
    }
  }

  /** Returns the numbers below {@code size} in a random order. */
  public static int[] permutation(int size, RandomGenerator random) {
    int[] order = IntStream.range(0, size).toArray();
    shuffle(order, random);
    return order;
  }

  /** Returns the whole list if it has at most {@code limit} items, or else that many at random. */
  public static <T> List<T> atMost(int limit, List<T> items, RandomGenerator random) {
    if (items.size() <= limit) {
      return items;
    }
    return random
        .ints(0, items.size())
        .distinct()
        .limit(limit)
        .sorted()
        .mapToObj(items::get)
        .toList();
  }
}
