package dev.preflab.session.reward;

import dev.preflab.core.Figures;
import dev.preflab.core.Seeds;
import dev.preflab.core.Settings;
import dev.preflab.preferences.audit.Audit;
import dev.preflab.preferences.audit.Auditor;
import dev.preflab.preferences.audit.Finding;
import dev.preflab.preferences.audit.HeldOut;
import dev.preflab.preferences.formula.FormulaText;
import dev.preflab.preferences.loop.Recipe;
import dev.preflab.preferences.loop.TrainingSet;
import dev.preflab.preferences.methods.Methods;
import dev.preflab.storage.Evidence;
import dev.preflab.storage.SavedModel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The audit of a saved reward. It is the same in a run's report and from the command {@code audit}.
 */
public final class SavedAudit {

  private final Audit audit;
  private final List<Finding> findings;
  private final AuditResult result;
  private final TrainingSet data;
  private final boolean seesTime;

  public SavedAudit(SavedModel saved, Evidence evidence) {
    data = evidence.data();
    seesTime = saved.model().evaluator().seesTime();
    Recipe recipe = recipe(saved.provenance());
    audit = Auditor.audit(saved.model(), evidence.data(), recipe, new Seeds(0));
    Truth truth =
        evidence.trueRewards().isEmpty()
            ? null
            : Truth.of(saved.model(), evidence.data().pool(), evidence.trueRewards());
    findings = new ArrayList<>(Finding.of(audit));
    if (truth != null) {
      findings.add(
          new Finding(
              Finding.Severity.NOTE,
              "On this data its correlation with the true reward is %s, and its EPIC distance %s. A confound that holds in the data does not show in these two."
                  .formatted(Figures.of(truth.correlation()), Figures.of(truth.epicDistance()))));
    }
    Optional<HeldOut> heldOut = Optional.ofNullable(audit.heldOut());
    result =
        new AuditResult(
            FormulaText.of(saved.model()),
            FormulaText.lines(saved.model()),
            findings.stream().map(Finding::text).toList(),
            audit.explained(),
            audit.features(),
            audit.regions(),
            audit.questions().stream()
                .map(
                    doubt ->
                        new AuditResult.Question(
                            doubt.feature(),
                            evidence.placeOf(doubt.first()),
                            evidence.placeOf(doubt.second())))
                .toList(),
            heldOut.map(HeldOut::contradictions).orElse(List.of()).stream()
                .map(
                    p ->
                        new AuditResult.Pair(
                            evidence.placeOf(p.target() > 0.5 ? p.first() : p.second()),
                            evidence.placeOf(p.target() > 0.5 ? p.second() : p.first())))
                .toList(),
            audit.planShare(),
            recipe.name(),
            heldOut.map(HeldOut::accuracy).orElse(null),
            heldOut.map(HeldOut::calibrationError).orElse(null),
            heldOut.map(HeldOut::calibration).orElse(List.of()),
            heldOut
                .filter(found -> found.accuracyWithHalf() != null)
                .map(HeldOut::stillImproving)
                .orElse(null),
            truth == null ? null : truth.correlation(),
            truth == null ? null : truth.epicDistance());
  }

  /**
   * Returns the reward's own method if it is built in, since a folder must never run a user's code.
   */
  private static Recipe recipe(SavedModel.Provenance provenance) {
    Map<String, String> keys = new HashMap<>();
    provenance.settings().forEach((key, value) -> keys.put(key, String.valueOf(value)));
    return Methods.all().stream()
        .filter(method -> method.name().equals(keys.get("method")))
        .findFirst()
        .orElse(Methods.named(Methods.DEFAULT))
        .recipe(new Settings(keys));
  }

  public Audit audit() {
    return audit;
  }

  public AuditResult result() {
    return result;
  }

  public List<Finding> findings() {
    return findings;
  }

  /** Returns what the reward was learned from. */
  public TrainingSet data() {
    return data;
  }

  /** Says whether the response curves are of clips' returns, and not of steps' rewards. */
  public boolean seesTime() {
    return seesTime;
  }
}
