package dev.preflab.rl;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One array of a step: a whole Gymnasium space or a leaf of one, or an array in a file. Files and
 * simulators both get their columns from here, so that a reward finds the same names in either.
 *
 * @param path the keys that lead to it, with {@code _index_2} for a place in a tuple
 * @param low for each value, the least that it can be; a choice counts from there
 */
public record Part(List<String> path, Kind kind, List<Double> low, List<Double> high) {
  public static final String OBSERVATION = "obs";
  public static final String ACTION = "action";

  /** What its values are. */
  public enum Kind {
    /** A Box of floats. */
    AMOUNTS,
    /** A Box of integers. */
    COUNTS,
    /** A MultiDiscrete or a MultiBinary. */
    CHOICES,
    /** A Discrete. As an observation it is one-hot. */
    CHOICE
  }

  /**
   * Returns the name by which users choose all of an array's columns.
   *
   * @param root {@link #OBSERVATION} or {@link #ACTION}
   */
  public static String group(String root, List<String> path) {
    String keys = String.join(".", path);
    return path.isEmpty() ? root : root.equals(ACTION) ? root + "." + keys : keys;
  }

  /** Returns a name for each of an array's values. */
  public static List<String> names(String root, List<String> path, int width) {
    String group = group(root, path);
    return width == 1 && !path.isEmpty() ? List.of(group) : Spaces.numbered(group + "_", width);
  }

  /** Returns the column that is 1 where another holds this category. */
  public static String indicator(String column, String category) {
    return column + "=" + category;
  }

  /** Returns the form of steps that are made of these parts, in this order. */
  public static Spaces describe(List<Part> observation, List<Part> action) {
    List<String> names = observation.stream().flatMap(Part::observationNames).toList();
    ActionSpace actions = actionSpace(action);
    boolean flat = isLone(observation) && observation.getFirst().kind != Kind.CHOICE;
    return new Spaces(
        List.of(names.size()),
        names,
        actions,
        new Source(
            flat ? names : List.of(), isLone(action) ? actions.names() : List.of(), Map.of()));
  }

  /** Returns the actions that are made of these parts, in this order. */
  public static ActionSpace actionSpace(List<Part> parts) {
    if (isLone(parts) && parts.getFirst().kind == Kind.CHOICE) {
      return new ActionSpace.Discrete(parts.getFirst().categories());
    }
    return parts.isEmpty()
        ? new ActionSpace.None()
        : new ActionSpace.Continuous(
            all(parts, part -> names(ACTION, part.path, part.width())),
            all(parts, Part::low).stream().map(Double::floatValue).toList(),
            all(parts, Part::high).stream().map(Double::floatValue).toList(),
            all(parts, part -> Collections.nCopies(part.width(), part.dimension())));
  }

  private static boolean isLone(List<Part> parts) {
    return parts.size() == 1 && parts.getFirst().path.isEmpty();
  }

  private static <T> List<T> all(List<Part> parts, Function<Part, List<T>> ofPart) {
    return parts.stream().map(ofPart).flatMap(List::stream).toList();
  }

  public int width() {
    return low.size();
  }

  /** Returns the values of a {@link Kind#CHOICE}, as text. */
  public List<String> categories() {
    return IntStream.rangeClosed(low.getFirst().intValue(), high.getFirst().intValue())
        .mapToObj(Integer::toString)
        .toList();
  }

  private Stream<String> observationNames() {
    List<String> names = names(OBSERVATION, path, width());
    return kind == Kind.CHOICE
        ? categories().stream().map(category -> indicator(names.getFirst(), category))
        : names.stream();
  }

  private ActionSpace.Dimension dimension() {
    return switch (kind) {
      case AMOUNTS -> ActionSpace.Dimension.AMOUNT;
      case COUNTS -> ActionSpace.Dimension.COUNT;
      case CHOICES, CHOICE -> ActionSpace.Dimension.CHOICE;
    };
  }
}
