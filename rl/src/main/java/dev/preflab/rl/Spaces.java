package dev.preflab.rl;

import java.util.List;
import java.util.stream.IntStream;

/**
 * The form of a step.
 *
 * @param observationShape one number for a vector; more for an image, stored row-major
 * @param observationNames one name for each value of the flattened observation
 */
public record Spaces(
    List<Integer> observationShape, List<String> observationNames, ActionSpace actions) {
  public Spaces {
    observationShape = List.copyOf(observationShape);
    observationNames = List.copyOf(observationNames);
    if (observationShape.stream().reduce(1, Math::multiplyExact) != observationNames.size()) {
      throw new IllegalArgumentException(
          observationNames.size() + " names do not fit the shape " + observationShape);
    }
  }

  /** Returns the spaces of steps whose observation is a vector. */
  public static Spaces of(List<String> observationNames, ActionSpace actions) {
    return new Spaces(List.of(observationNames.size()), observationNames, actions);
  }

  /** Returns names such as {@code obs_0, obs_1} for columns that have none. */
  public static List<String> numbered(String prefix, int count) {
    return IntStream.range(0, count).mapToObj(i -> prefix + i).toList();
  }

  public int observationSize() {
    return observationNames.size();
  }
}
