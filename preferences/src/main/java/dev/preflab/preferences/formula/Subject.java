package dev.preflab.preferences.formula;

import dev.preflab.rl.VideoColumns;
import java.util.List;
import java.util.Optional;

/**
 * What a term is about, whatever its shape and its numbers, which change from fit to fit.
 *
 * @param rises 1 if the term grows with its subject, -1 if it falls, and 0 if it has several
 *     weights
 */
public record Subject(String name, int rises) {
  public static final String CHANGE = "the change in ";

  /** Takes a term's features, and the names of the encoded step's columns. */
  public static Subject of(List<Feature> features, List<String> names) {
    List<String> read =
        features.stream()
            .flatMapToInt(feature -> feature.signal().columns())
            .distinct()
            .mapToObj(names::get)
            .sorted()
            .toList();
    Optional<VideoColumns.Block> video =
        read.isEmpty()
            ? Optional.empty()
            : VideoColumns.blockOf(names.indexOf(read.getFirst()), names);
    if (video.isPresent()) {
      return new Subject(video.get().inWords(), 0);
    }
    if (!(features.getFirst().signal() instanceof Product product)) {
      return new Subject("a network of " + String.join(", ", read), 0);
    }
    boolean curve = product.factors().stream().anyMatch(factor -> factor.shape() == Shape.RAMP);
    if (read.isEmpty() || (features.size() > 1 && !curve)) {
      return new Subject(
          read.isEmpty() ? "the episode's length or end" : "a weight on every column", 0);
    }
    boolean size =
        product.factors().stream()
            .anyMatch(
                factor ->
                    factor.quantity().norm() != Quantity.Norm.SUM || factor.shape() == Shape.AWAY);
    String name =
        (size ? "the size of " : "")
            + (product.change() || product.hasChangingFactor() ? CHANGE : "")
            + String.join(", ", read);
    return new Subject(
        name,
        features.size() > 1
            ? 0
            : product.factors().stream()
                .mapToInt(Subject::rises)
                .reduce(1, (one, other) -> one * other));
  }

  private static int rises(Factor factor) {
    return switch (factor.shape()) {
      case BELOW, SHORTFALL, FADE -> -1;
      case RAMP -> factor.to() > factor.at() ? 1 : -1;
      default -> 1;
    };
  }
}
