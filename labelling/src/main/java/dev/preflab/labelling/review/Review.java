package dev.preflab.labelling.review;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.preflab.labelling.views.ClipView;
import dev.preflab.preferences.audit.Audit;
import dev.preflab.preferences.audit.Finding;
import dev.preflab.preferences.formula.FormulaText;
import dev.preflab.preferences.formula.Subject;
import dev.preflab.preferences.loop.Exchange;
import dev.preflab.session.reward.Advice;
import dev.preflab.session.reward.AuditResult;
import dev.preflab.session.reward.SavedAudit;
import dev.preflab.session.source.ClipSource;
import dev.preflab.storage.Evidence;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the live view says of the latest reward.
 *
 * @param answers how many answers it was fitted on, skips included
 * @param terms the lines of its formula; none before the first fit
 * @param audited how many answers stand behind the verdict, which may be of a slightly older reward
 */
public record Review(
    int answers,
    List<Term> terms,
    @JsonUnwrapped @Nullable Advice advice,
    int audited,
    List<Finding> findings,
    List<Audit.Feature> features,
    @Nullable Stability stability,
    List<ScoredClip> best,
    List<ScoredClip> worst,
    @JsonIgnore List<AuditResult.Pair> contradictions) {
  public static final Review NONE = new Review(0, List.of(), null, List.of(), List.of());

  /**
   * Of the pairs that this reward tells well apart, the share that an earlier one ordered alike.
   */
  public record Stability(int answersAgo, double unchanged) {}

  /** A line of the formula, with what people can set a rule for. */
  public record Term(@JsonUnwrapped FormulaText.Line line, @Nullable Subject subject) {}

  /** A clip with its learned return. */
  public record ScoredClip(double score, ClipView clip) {}

  Review(
      int answers,
      List<Term> terms,
      @Nullable Stability stability,
      List<ScoredClip> best,
      List<ScoredClip> worst) {
    this(answers, terms, null, 0, List.of(), List.of(), stability, best, worst, List.of());
  }

  /** Adds an audit. Raters are not told how the data's own reward compares. */
  public Review withAudit(SavedAudit audit, Advice verdict, int labels) {
    return new Review(
        answers,
        terms,
        verdict,
        labels,
        audit.findings().stream()
            .filter(finding -> finding.severity() != Finding.Severity.LOGGED)
            .toList(),
        audit.result().features(),
        stability,
        best,
        worst,
        audit.result().contradictions());
  }

  /** Says whether the audit finds that the other answers contradict this one. */
  public boolean doubts(Exchange exchange, ClipSource source) {
    List<Evidence.Place> places =
        exchange.question().clips().stream()
            .map(
                clip ->
                    new Evidence.Place(
                        source.describe(clip.episode()).id(), clip.start(), clip.length()))
            .toList();
    return contradictions.stream()
        .anyMatch(
            pair ->
                places.size() == 1
                    ? places.contains(pair.first()) || places.contains(pair.second())
                    : places.contains(pair.first()) && places.contains(pair.second()));
  }
}
