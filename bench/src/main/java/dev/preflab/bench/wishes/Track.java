package dev.preflab.bench.wishes;

import dev.preflab.preferences.clips.Clip;
import dev.preflab.rl.Spaces;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** A clip as a wish reads it. */
record Track(Spaces spaces, Clip clip) {
  Series get(int column) {
    return Series.of(clip, column);
  }

  Series get(String name) {
    return get(spaces.observationNames().indexOf(name));
  }

  int length() {
    return clip.length();
  }

  /** Adds up something of each of the columns from {@code first} to {@code last}. */
  Series over(int first, int last, UnaryOperator<Series> each) {
    return IntStream.rangeClosed(first, last)
        .mapToObj(this::get)
        .map(each)
        .reduce(Series::plus)
        .orElseThrow();
  }

  Series overActions(UnaryOperator<Series> each) {
    return over(
        spaces.observationSize(), spaces.observationSize() + spaces.actions().width() - 1, each);
  }

  Series effort() {
    return overActions(Series::squared);
  }

  Series jerk() {
    return overActions(action -> action.change().squared());
  }

  /** Returns the distance between two points, whose coordinates start at these columns. */
  Series distance(int one, int other, int dimensions) {
    return IntStream.range(0, dimensions)
        .mapToObj(i -> get(one + i).minus(get(other + i)).squared())
        .reduce(Series::plus)
        .orElseThrow()
        .root();
  }
}
