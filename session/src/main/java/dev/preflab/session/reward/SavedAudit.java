package dev.preflab.session.reward;

import dev.preflab.core.Figures;
import dev.preflab.core.Progress;
import dev.preflab.core.Seeds;
import dev.preflab.core.Settings;
import dev.preflab.preferences.audit.Audit;
import dev.preflab.preferences.audit.Auditor;
import dev.preflab.preferences.audit.Finding;
import dev.preflab.preferences.audit.HeldOut;
import dev.preflab.preferences.audit.Verdict;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.preferences.explanations.Posterior;
import dev.preflab.preferences.formula.FormulaText;
import dev.preflab.preferences.loop.Recipe;
import dev.preflab.preferences.methods.Methods;
import dev.preflab.preferences.model.RewardModel;
import dev.preflab.rl.LoggedReward;
import dev.preflab.session.catalogue.Fingerprint;
import dev.preflab.session.folder.RunFolder;
import dev.preflab.storage.Evidence;
import dev.preflab.storage.Glimpse;
import dev.preflab.storage.Json;
import dev.preflab.storage.SavedModel;
import dev.preflab.storage.StoredFormat;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The audit of a saved reward. A folder keeps it, so that every output gives the same.
 *
 * @param model the fingerprint of the reward that it is about
 * @param seesTime whether the response curves are of clips' returns, and not of steps' rewards
 */
public record SavedAudit(
    String model,
    Verdict verdict,
    List<Finding> findings,
    AuditResult result,
    boolean seesTime,
    List<Glimpse> glimpses) {
  public static final Verdict NO_EVIDENCE =
      new Verdict(
          Verdict.Level.ASK_MORE,
          "The answers that it was learned from are not beside it, so it cannot be checked.",
          Verdict.Step.ASK);

  private static final StoredFormat FORMAT =
      new StoredFormat(
          "preflab-audit",
          2,
          (content, _) -> {
            content.withObject("result").putObject("leanings");
            content.putArray("glimpses");
          });

  /** Returns the audit that a folder has of this reward, if it has one. */
  public static Optional<SavedAudit> find(Path folder, SavedModel saved) {
    return Optional.of(folder.resolve(RunFolder.AUDIT))
        .filter(Files::exists)
        .map(file -> FORMAT.read(file, SavedAudit.class))
        .filter(audit -> !audit.model.isEmpty() && audit.model.equals(fingerprint(saved)));
  }

  public void save(Path folder) {
    FORMAT.write(folder.resolve(RunFolder.AUDIT), this, false);
  }

  /** Returns the same with frames of the data, which the evidence lacks. */
  public SavedAudit with(List<Glimpse> frames) {
    return new SavedAudit(model, verdict, findings, result, seesTime, frames);
  }

  private static String fingerprint(SavedModel saved) {
    return saved.model() instanceof RewardModel.External
        ? ""
        : Fingerprint.of(Json.MAPPER.writeValueAsBytes(saved.model()));
  }

  /** An audit that has started on what needs no reward, so that it can run beside the fit. */
  public record Begun(Evidence evidence, String method, Auditor.Begun audit) {
    public SavedAudit finish(SavedModel saved, @Nullable Posterior found, Progress progress) {
      return of(saved, evidence, method, audit.finish(saved.model(), found, progress));
    }
  }

  public static Begun begin(Evidence evidence, Map<String, Object> settings) {
    Recipe recipe = recipe(settings);
    return new Begun(evidence, recipe.name(), Auditor.begin(evidence.data(), recipe, new Seeds(0)));
  }

  private static SavedAudit of(SavedModel saved, Evidence evidence, String method, Audit audit) {
    var leanings = new Leanings(saved, evidence.data().pool());
    Verdict verdict = leanings.amend(Verdict.of(audit));
    List<Finding> findings = new ArrayList<>(leanings.findings());
    findings.addAll(Finding.of(audit));
    Truth truth =
        evidence.trueRewards().isEmpty()
            ? null
            : Truth.of(saved.model(), evidence.data().pool(), evidence.trueRewards());
    Optional<LoggedAgreement> logged = LoggedAgreement.of(evidence);
    logged.ifPresent(
        found -> findings.add(found.finding(LoggedReward.isIn(saved.model().spaces()))));
    if (truth != null) {
      findings.add(
          new Finding(
              Finding.Severity.LOGGED,
              "Its correlation with the data's own reward is %s, and its EPIC distance %s. A confound that holds in the data does not show in these two."
                  .formatted(Figures.of(truth.correlation()), Figures.of(truth.epicDistance()))));
    }
    Optional<HeldOut> heldOut = Optional.ofNullable(audit.heldOut());
    Audit.Rivalry rivalry = audit.rivalry();
    var result =
        new AuditResult(
            FormulaText.of(saved.model()),
            FormulaText.lines(saved.model()),
            Stream.concat(Stream.of(verdict.reason()), findings.stream().map(Finding::text))
                .toList(),
            audit.explained(),
            audit.features(),
            audit.regions(),
            leanings.byName(),
            rivalry.standIns(),
            rivalry.careless(),
            rivalry.exploits().stream()
                .map(
                    exploit ->
                        new AuditResult.Probe(
                            exploit.kind(),
                            exploit.beats(),
                            exploit.probe().consistent(),
                            exploit.support() > 0))
                .toList(),
            rivalry.questions().stream()
                .map(
                    doubt ->
                        new AuditResult.Question(
                            doubt.feature(),
                            evidence.placeOf(doubt.first()),
                            evidence.placeOf(doubt.second())))
                .toList(),
            pairs(heldOut.map(HeldOut::contradictions).orElse(List.of()), evidence),
            rivalry.planShare(),
            rivalry.doubtfulShare(),
            method,
            heldOut.map(HeldOut::accuracy).orElse(null),
            heldOut.map(HeldOut::calibrationError).orElse(null),
            heldOut.map(HeldOut::calibration).orElse(List.of()),
            verdict.level() == Verdict.Level.ASK_MORE,
            pairs(logged.map(LoggedAgreement::misses).orElse(List.of()), evidence),
            logged.map(LoggedAgreement::share).orElse(null),
            truth == null ? null : truth.correlation(),
            truth == null ? null : truth.epicDistance());
    return new SavedAudit(
        fingerprint(saved),
        verdict,
        findings,
        result,
        saved.model().evaluator().seesTime(),
        List.of());
  }

  private static List<AuditResult.Pair> pairs(List<Preference> answers, Evidence evidence) {
    return answers.stream()
        .map(
            p ->
                new AuditResult.Pair(
                    evidence.placeOf(p.target() > 0.5 ? p.first() : p.second()),
                    evidence.placeOf(p.target() > 0.5 ? p.second() : p.first())))
        .toList();
  }

  /**
   * Returns the reward's own method if it is built in, since a folder must never run a user's code.
   */
  private static Recipe recipe(Map<String, Object> settings) {
    Map<String, String> keys = new HashMap<>();
    settings.forEach((key, value) -> keys.put(key, String.valueOf(value)));
    return Methods.all().stream()
        .filter(method -> method.name().equals(keys.get("method")))
        .findFirst()
        .orElse(Methods.named(Methods.DEFAULT))
        .recipe(new Settings(keys));
  }
}
