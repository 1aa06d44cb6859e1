package dev.preflab.labelling.review;

import dev.preflab.labelling.views.ClipView;
import dev.preflab.preferences.audit.Audit;
import dev.preflab.preferences.audit.Finding;
import dev.preflab.preferences.formula.FormulaText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the live view says of the latest reward.
 *
 * @param answers how many answers it was fitted on, skips included; 0 before the first fit
 */
public record Review(
    int answers,
    List<FormulaText.Line> terms,
    List<Finding> findings,
    List<Audit.Feature> features,
    @Nullable Stability stability,
    List<ScoredClip> best,
    List<ScoredClip> worst) {

  public static final Review NONE =
      new Review(0, List.of(), List.of(), List.of(), null, List.of(), List.of());

  /**
   * Of the pairs that this reward tells well apart, the share that an earlier one ordered alike.
   */
  public record Stability(int answersAgo, double unchanged) {}

  /** A clip with its learned return. */
  public record ScoredClip(double score, ClipView clip) {}

  /** Adds an audit, which may be of a slightly older reward. */
  public Review withAudit(Audit audit) {
    return new Review(answers, terms, Finding.of(audit), audit.features(), stability, best, worst);
  }
}
