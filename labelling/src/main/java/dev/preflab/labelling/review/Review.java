package dev.preflab.labelling.review;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.preflab.labelling.views.ClipView;
import dev.preflab.preferences.audit.Audit;
import dev.preflab.preferences.audit.Finding;
import dev.preflab.preferences.formula.FormulaText;
import dev.preflab.session.reward.Advice;
import dev.preflab.session.reward.SavedAudit;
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
    List<FormulaText.Line> terms,
    @JsonUnwrapped @Nullable Advice advice,
    int audited,
    List<Finding> findings,
    List<Audit.Feature> features,
    @Nullable Stability stability,
    List<ScoredClip> best,
    List<ScoredClip> worst) {

  public static final Review NONE = new Review(0, List.of(), null, List.of(), List.of());

  /**
   * Of the pairs that this reward tells well apart, the share that an earlier one ordered alike.
   */
  public record Stability(int answersAgo, double unchanged) {}

  /** A clip with its learned return. */
  public record ScoredClip(double score, ClipView clip) {}

  Review(
      int answers,
      List<FormulaText.Line> terms,
      @Nullable Stability stability,
      List<ScoredClip> best,
      List<ScoredClip> worst) {
    this(answers, terms, null, 0, List.of(), List.of(), stability, best, worst);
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
        worst);
  }
}
