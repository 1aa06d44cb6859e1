package dev.preflab.core;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.function.Function;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** How names are spelled for users, and what they hear when they mistype one. */
public final class Names {
  private static final int MOST_LISTED = 12;

  private Names() {}

  /** Turns {@code stepsPerEnv} or {@code STEPS_PER_ENV} into {@code steps-per-env}. */
  public static String kebab(String javaName) {
    return javaName
        .replaceAll("([a-z0-9])([A-Z])", "$1-$2")
        .replace('_', '-')
        .toLowerCase(Locale.ROOT);
  }

  /** Returns the item with this name, or throws an error that suggests the nearest. */
  public static <T> T find(
      String kind, String name, Collection<T> items, Function<T, String> nameOf) {
    return items.stream()
        .filter(item -> nameOf.apply(item).equals(name))
        .findFirst()
        .orElseThrow(() -> unknown(kind, name, items.stream().map(nameOf).toList()));
  }

  /** Returns the error for a name that is not among the known ones. */
  public static BadInputException unknown(String kind, String name, Collection<String> known) {
    var distance = LevenshteinDistance.getDefaultInstance();
    String suggestion =
        known.stream()
            .min(
                Comparator.comparing(other -> distance.apply(name.toLowerCase(Locale.ROOT), other)))
            .filter(
                nearest ->
                    known.size() <= MOST_LISTED
                        || 2 * distance.apply(name.toLowerCase(Locale.ROOT), nearest)
                            <= name.length())
            .map(nearest -> "; did you mean '" + nearest + "'?")
            .orElse("");
    String list =
        known.size() > MOST_LISTED || known.isEmpty() ? "" : " Known: " + String.join(", ", known);
    return new BadInputException("unknown " + kind + " '" + name + "'" + suggestion + list);
  }
}
