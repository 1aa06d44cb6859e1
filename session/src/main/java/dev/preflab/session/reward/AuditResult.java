package dev.preflab.session.reward;

import dev.preflab.preferences.audit.Audit;
import dev.preflab.preferences.audit.HeldOut;
import dev.preflab.preferences.formula.FormulaText;
import dev.preflab.storage.Evidence;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An audit as {@code audit --json} prints it, but for its verdict. The held-out figures are null
 * with very few answers, and the last three without a reward in the data.
 *
 * @param leanings of a reward that sees video, on the background, the lighting and the camera
 * @param questions pairs to ask: the reward prefers the first, and a rival without the input does
 *     not
 * @param contradictions answers, with the preferred clip first, that the rest contradict
 * @param planShare see {@link Audit.Rivalry}, as for the next
 * @param heldOutMethod the method that was trained again for the held-out figures
 * @param moreQuestionsHelp whether the verdict is to ask more
 * @param loggedRewardMisses answers, with the preferred clip first, that the data's own reward gets
 *     most wrong
 * @param loggedRewardAgreement the share of the answers that the data's own reward predicts, ties
 *     left out
 */
public record AuditResult(
    String formula,
    List<FormulaText.Line> terms,
    List<String> findings,
    boolean explained,
    List<Audit.Feature> features,
    List<Audit.Region> regions,
    Map<String, Double> leanings,
    List<List<String>> standIns,
    List<Audit.Careless> carelessRaters,
    List<Probe> probes,
    List<Question> questions,
    List<Pair> contradictions,
    @Nullable Double planShare,
    double doubtfulShare,
    String heldOutMethod,
    @Nullable Double heldOutAccuracy,
    @Nullable Double calibrationError,
    List<HeldOut.Bin> calibration,
    boolean moreQuestionsHelp,
    List<Pair> loggedRewardMisses,
    @Nullable Double loggedRewardAgreement,
    @Nullable Double trueCorrelation,
    @Nullable Double epicDistance) {
  /** A pair that would settle the doubt about an input. */
  public record Question(String feature, Evidence.Place first, Evidence.Place second) {}

  /** Two clips. */
  public record Pair(Evidence.Place first, Evidence.Place second) {}

  /**
   * A made-up clip that the reward rates highly, and that is or was in doubt.
   *
   * @param beats the share of the logged clips that rank below it
   * @param consistent whether its columns agree with each other
   * @param vouched whether raters have preferred its like
   */
  public record Probe(String madeUp, double beats, boolean consistent, boolean vouched) {}
}
