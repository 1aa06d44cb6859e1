package dev.preflab.preferences.loop;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What people have said of the formula itself, and not of clips.
 *
 * @param reasons for each answer that came with one, the column that decided it
 * @param struck the columns that it may not read
 * @param rules by the subjects of terms, as {@link dev.preflab.preferences.formula.Subject} names
 *     them
 */
public record Guidance(List<String> reasons, List<String> struck, Map<String, Rule> rules) {
  public static final Guidance NONE = new Guidance(List.of(), List.of(), Map.of());

  /** What a formula may do with a subject. */
  public enum Rule {
    STRUCK,
    MORE_IS_BETTER,
    LESS_IS_BETTER
  }

  public Guidance withReasons(List<String> others) {
    return new Guidance(others, struck, rules);
  }

  /** Returns it with a column struck out, or let in again. */
  public Guidance withColumn(String column, boolean out) {
    return new Guidance(
        reasons,
        Stream.concat(
                struck.stream().filter(other -> !other.equals(column)),
                Stream.of(column).filter(_ -> out))
            .toList(),
        rules);
  }

  /** Returns it with this rule for a subject, or with none. */
  public Guidance withRule(String subject, @Nullable Rule rule) {
    Map<String, Rule> changed = new TreeMap<>(rules);
    changed.compute(subject, (_, _) -> rule);
    return new Guidance(reasons, struck, changed);
  }
}
