package dev.preflab.bench;

import static dev.preflab.core.BadInputException.require;

import java.util.List;

/** One of {@code count} even parts of a suite's runs, counting from 1. */
public record Shard(int index, int count) {
  public static final Shard WHOLE = new Shard(1, 1);

  public Shard {
    require(
        index >= 1 && index <= count,
        "the shard %d/%d does not exist: I in I/N counts from 1 to N".formatted(index, count));
  }

  public static Shard parse(String text) {
    require(
        text.matches("\\d{1,9}/\\d{1,9}"),
        "a shard is written I/N, such as 2/8, not '" + text + "'");
    int slash = text.indexOf('/');
    return new Shard(
        Integer.parseInt(text, 0, slash, 10), Integer.parseInt(text.substring(slash + 1)));
  }

  /** Returns its part: a stretch of neighbours, since those share their datasets. */
  <T> List<T> of(List<T> runs) {
    long size = runs.size();
    return runs.subList((int) (size * (index - 1) / count), (int) (size * index / count));
  }
}
