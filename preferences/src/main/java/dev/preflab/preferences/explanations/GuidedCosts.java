package dev.preflab.preferences.explanations;

import dev.preflab.preferences.formula.Subject;
import dev.preflab.preferences.loop.Guidance;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What people's words about the formula add to the costs of terms, in nats. */
final class GuidedCosts {
  /** More than any answers could pay. */
  private static final double FORBIDDEN = 1e4;

  /** The share of the reasons that are taken to point anywhere. */
  private static final double SLIPS = 0.3;

  private final Guidance guidance;
  private final List<String> names;
  private final Map<Integer, Long> pointed;
  private final Map<Term, Subject> subjects = new HashMap<>();

  GuidedCosts(Guidance guidance, List<String> names) {
    this.guidance = guidance;
    this.names = names;
    pointed =
        guidance.reasons().stream()
            .map(names::indexOf)
            .filter(column -> column >= 0)
            .collect(Collectors.groupingBy(column -> column, Collectors.counting()));
  }

  private Subject subject(Term term) {
    return subjects.computeIfAbsent(term, _ -> Subject.of(term.features(), names));
  }

  private Guidance.@Nullable Rule rule(Term term) {
    return guidance.rules().isEmpty() || term.equals(Term.CONSTANT)
        ? null
        : guidance.rules().get(subject(term).name());
  }

  /**
   * Says whether there is a rule about a column, which a weight on every column would get round.
   */
  boolean rules(int column) {
    return guidance.rules().containsKey(names.get(column))
        || guidance.rules().containsKey(Subject.CHANGE + names.get(column));
  }

  /** Returns what a term promises by itself, for choosing which to try. */
  double of(Term term) {
    return rule(term) == Guidance.Rule.STRUCK
        ? FORBIDDEN
        : pointed.isEmpty()
            ? 0
            : -term.columns().stream()
                .mapToDouble(column -> 2 * Math.log1p(pointed.getOrDefault(column, 0L)))
                .average()
                .orElse(0);
  }

  /**
   * A reason is any of the columns that the terms name, or a slip. Against a column at random, that
   * is its cost.
   */
  double of(List<Term> terms) {
    var named = new BitSet();
    double cost = 0;
    for (Term term : terms) {
      cost += rule(term) == Guidance.Rule.STRUCK ? FORBIDDEN : 0;
      if (!term.form().isBroad()) {
        named.or(term.columns());
      }
    }
    double slips =
        named.isEmpty()
            ? 1
            : terms.stream().anyMatch(term -> term.form().isBroad()) ? 2 * SLIPS : SLIPS;
    for (Map.Entry<Integer, Long> reason : pointed.entrySet()) {
      cost -=
          reason.getValue()
              * Math.log(
                  slips
                      + (named.get(reason.getKey())
                          ? (1 - slips) * names.size() / named.cardinality()
                          : 0));
    }
    return cost;
  }

  double ofSign(Term term, double weight) {
    Guidance.Rule rule = rule(term);
    if (rule == null || rule == Guidance.Rule.STRUCK) {
      return 0;
    }
    // A curve has no one sign to keep to.
    return subject(term).rises() * weight * (rule == Guidance.Rule.MORE_IS_BETTER ? 1 : -1) > 0
        ? 0
        : FORBIDDEN;
  }
}
