package dev.preflab.session.reward;

import dev.preflab.preferences.audit.Audit;
import dev.preflab.preferences.audit.HeldOut;
import dev.preflab.preferences.formula.FormulaText;
import dev.preflab.storage.Evidence;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An audit as {@code audit --json} prints it. The held-out figures are null with very few answers,
 * and the last two without a true reward.
 *
 * @param questions pairs to ask: the reward prefers the first, and a rival without the input does
 *     not
 * @param contradictions answers, with the preferred clip first, that the rest contradict
 * @param planShare see {@link Audit}
 * @param heldOutMethod the method that was trained again for the held-out figures
 */
public record AuditResult(
    String formula,
    List<FormulaText.Line> terms,
    List<String> findings,
    boolean explained,
    List<Audit.Feature> features,
    List<Audit.Region> regions,
    List<Question> questions,
    List<Pair> contradictions,
    @Nullable Double planShare,
    String heldOutMethod,
    @Nullable Double heldOutAccuracy,
    @Nullable Double calibrationError,
    List<HeldOut.Bin> calibration,
    @Nullable Boolean moreQuestionsHelp,
    @Nullable Double trueCorrelation,
    @Nullable Double epicDistance) {
  /** A pair that would settle the doubt about an input. */
  public record Question(String feature, Evidence.Place first, Evidence.Place second) {}

  /** Two clips. */
  public record Pair(Evidence.Place first, Evidence.Place second) {}
}
