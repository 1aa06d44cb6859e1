package dev.preflab.rl;

import dev.preflab.nn.ImageShape;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The form of a step.
 *
 * @param observationShape one number for a vector; more for an image of bytes, stored row-major
 * @param observationNames one name for each value of a vector; none for an image
 */
public record Spaces(
    List<Integer> observationShape,
    List<String> observationNames,
    ActionSpace actions,
    Source source) {
  /** Describes steps that are flat vectors, with no column left out or shifted. */
  public Spaces(
      List<Integer> observationShape, List<String> observationNames, ActionSpace actions) {
    this(
        observationShape,
        observationNames,
        actions,
        new Source(observationNames, actions.names(), Map.of()));
  }

  public Spaces {
    observationShape = List.copyOf(observationShape);
    observationNames = List.copyOf(observationNames);
    if (observationShape.size() > 1) {
      ImageShape _ = ImageLayout.of(observationShape);
    } else if (!observationShape.equals(List.of(observationNames.size()))) {
      throw new IllegalArgumentException(
          observationNames.size() + " names do not fit the shape " + observationShape);
    }
  }

  /** Returns the spaces of steps whose observation is a vector. */
  public static Spaces of(List<String> observationNames, ActionSpace actions) {
    return new Spaces(List.of(observationNames.size()), observationNames, actions);
  }

  /** Returns the spaces of steps whose observation is an image, with values from 0 to 255. */
  public static Spaces ofImages(List<Integer> shape, ActionSpace actions) {
    return new Spaces(shape, List.of(), actions);
  }

  /** Returns names such as {@code obs_0, obs_1} for columns that have none. */
  public static List<String> numbered(String prefix, int count) {
    return IntStream.range(0, count).mapToObj(i -> prefix + i).toList();
  }

  public int observationSize() {
    int size = 1;
    for (int axis = 0; axis < observationShape.size(); axis++) {
      size *= observationShape.get(axis);
    }
    return size;
  }

  /** Returns a name for each value of the observation, even for each pixel. */
  public List<String> valueNames() {
    return holdsImages() ? numbered("obs_", observationSize()) : observationNames;
  }

  public boolean holdsImages() {
    return observationShape.size() > 1;
  }

  /** Returns the memory that one more observation takes. A step adds one frame to a stack. */
  public long bytesPerObservation() {
    if (!holdsImages()) {
      return (long) Float.BYTES * observationSize();
    }
    ImageShape image = image();
    return (long) image.height() * image.width() * (image.channels() % 3 == 0 ? 3 : 1);
  }

  /** Returns the layout of the observation, which must be an image. */
  public ImageShape image() {
    return ImageLayout.of(observationShape);
  }

  /** Returns the spaces of other observations from the same source, with the same actions. */
  public Spaces withObservations(List<String> names) {
    return of(names, actions).withSource(source);
  }

  public Spaces withSource(Source other) {
    return new Spaces(observationShape, observationNames, actions, other);
  }

  /** Returns the same columns with nothing subtracted from them. */
  public Spaces withoutOrigins() {
    return withSource(new Source(source.observations(), source.actions(), Map.of()));
  }
}
