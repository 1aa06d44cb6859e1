package dev.preflab.experiments.audit;

import static dev.preflab.core.BadInputException.require;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.preflab.core.Figures;
import dev.preflab.core.Seeds;
import dev.preflab.core.Settings;
import dev.preflab.core.TextTable;
import dev.preflab.experiments.report.Chart;
import dev.preflab.experiments.report.Report;
import dev.preflab.preferences.audit.Audit;
import dev.preflab.preferences.audit.Auditor;
import dev.preflab.preferences.audit.Finding;
import dev.preflab.preferences.audit.HeldOut;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.loop.Recipe;
import dev.preflab.preferences.loop.TrainingSet;
import dev.preflab.preferences.methods.Methods;
import dev.preflab.storage.Evidence;
import dev.preflab.storage.Pictures;
import dev.preflab.storage.SavedModel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.text.WordUtils;

/**
 * The audit of a saved reward. It is the same in a run's report and from the command {@code audit}.
 */
public final class SavedAudit {
  private static final int MOST_ROWS = 10;

  private record Section(String title, List<List<String>> rows) {}

  private final Audit audit;
  private final List<Finding> findings;
  private final AuditResult result;
  private final TrainingSet data;

  public SavedAudit(SavedModel saved, Evidence evidence) {
    data = evidence.data();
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

  /** Audits the reward in a run's folder. */
  public static SavedAudit open(Path folder) {
    require(Files.isDirectory(folder), folder + ": no such folder");
    return new SavedAudit(SavedModel.load(folder), Evidence.load(folder));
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

  @JsonValue
  public AuditResult result() {
    return result;
  }

  private List<Section> sections() {
    // A region has neither a verdict nor a curve.
    int shownColumns = audit.regions().isEmpty() ? 4 : 2;
    return Stream.of(
            section(
                "What the reward relies on",
                List.of(
                        "Input",
                        "Reliance",
                        "Verdict",
                        "Mean reward from its lowest value to its highest")
                    .subList(0, shownColumns),
                audit.features().stream()
                    .filter(feature -> feature.reliance() >= 0.005)
                    .map(
                        feature ->
                            List.of(
                                    feature.name(),
                                    Figures.percent(feature.reliance()),
                                    verdict(feature),
                                    outline(feature.response()))
                                .subList(0, shownColumns))),
            section(
                "Questions that would settle the doubt",
                List.of("Input", "The reward prefers", "A rival without it does not"),
                result.questions().stream()
                    .map(
                        question ->
                            List.of(
                                question.feature(),
                                question.first().toString(),
                                question.second().toString()))),
            section(
                "Answers that contradict the rest",
                List.of("Preferred", "Over"),
                result.contradictions().stream()
                    .map(pair -> List.of(pair.first().toString(), pair.second().toString()))),
            section(
                "Calibration of " + result.heldOutMethod() + " on held-out answers",
                List.of("Confidence", "Right", "Answers"),
                result.calibration().stream()
                    .map(
                        bin ->
                            List.of(
                                Figures.percent(bin.confidence()),
                                Figures.percent(bin.accuracy()),
                                Figures.count(bin.pairs())))))
        .filter(section -> section.rows().size() > 1)
        .toList();
  }

  private static String verdict(Audit.Feature feature) {
    if (feature.suspect()) {
      return "suspect";
    }
    if (feature.evidence() == null) {
      return "minor";
    }
    return feature.evidence() < Auditor.NEEDED_EVIDENCE ? "not needed" : "needed";
  }

  private static Section section(String title, List<String> header, Stream<List<String>> rows) {
    return new Section(title, Stream.concat(Stream.of(header), rows.limit(MOST_ROWS)).toList());
  }

  /** Returns up to five points of a curve, which is enough to see its shape in a line of text. */
  private static String outline(List<Audit.Point> curve) {
    int points = Math.min(5, curve.size());
    return IntStream.range(0, points)
        .mapToObj(
            i -> Figures.of(curve.get(i * (curve.size() - 1) / Math.max(1, points - 1)).reward()))
        .collect(Collectors.joining("  "));
  }

  public void addTo(Report report) {
    report.heading("Audit");
    for (Finding finding : findings) {
      report.finding(
          switch (finding.severity()) {
            case GOOD -> Report.Tone.GOOD;
            case NOTE -> Report.Tone.NEUTRAL;
            case WARNING -> Report.Tone.BAD;
          },
          finding.text());
    }
    if (!audit.regions().isEmpty()) {
      Clip clip = data.pool().getFirst();
      byte[] picture =
          Pictures.png(data.spaces().image(), clip.episode().observations().row(clip.end() - 1));
      report.block(
          "regions",
          Map.of("picture", picture, "regions", audit.regions()),
          "dev/preflab/experiments/report/regions.js");
    }
    report.charts(
        audit.features().stream()
            .filter(feature -> feature.response().size() > 1)
            .map(
                feature ->
                    Chart.of(
                        "Mean reward by " + feature.name(),
                        feature.name(),
                        feature.response(),
                        Audit.Point::value,
                        Audit.Point::reward))
            .toList());
    sections().forEach(section -> report.text(section.title()).table(section.rows()));
  }

  /** Returns the audit for a terminal. */
  public String text() {
    Stream<String> sentences =
        findings.stream()
            .map(
                finding ->
                    (finding.severity() == Finding.Severity.WARNING ? "! " : "- ")
                        + WordUtils.wrap(
                            finding.text().replaceAll("\\p{Cntrl}", " "), 96, "\n  ", false));
    return Stream.concat(
            Stream.of(sentences.collect(Collectors.joining("\n"))),
            sections().stream()
                .map(section -> section.title() + ":\n" + TextTable.of(section.rows())))
        .collect(Collectors.joining("\n\n"));
  }
}
