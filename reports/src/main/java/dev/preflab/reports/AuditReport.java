package dev.preflab.reports;

import static org.apache.commons.text.StringEscapeUtils.escapeHtml4;

import dev.preflab.core.Figures;
import dev.preflab.core.TextTable;
import dev.preflab.preferences.audit.Audit;
import dev.preflab.preferences.audit.Auditor;
import dev.preflab.preferences.audit.Finding;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.formula.FormulaText;
import dev.preflab.preferences.loop.TrainingSet;
import dev.preflab.session.reward.Advice;
import dev.preflab.session.reward.AuditResult;
import dev.preflab.session.reward.SavedAudit;
import dev.preflab.storage.Glimpse;
import dev.preflab.storage.Pictures;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.text.WordUtils;

/** An audit for people to read, in a report or in a terminal. */
public final class AuditReport {
  private static final int MOST_ROWS = 10;
  private static final int OUTLINE_POINTS = 4;

  private record Section(String title, List<List<String>> rows) {}

  private final Advice advice;
  private final List<Finding> findings;
  private final AuditResult result;

  private final String measured;
  private final List<Glimpse> glimpses;

  public AuditReport(SavedAudit saved, Advice advice) {
    this.advice = advice;
    findings = saved.findings();
    result = saved.result();
    glimpses = saved.glimpses();

    measured = saved.seesTime() ? "Mean return" : "Mean reward";
  }

  private List<Section> sections() {
    // A region has neither a verdict nor a curve.
    int shownColumns = result.regions().isEmpty() ? 4 : 2;
    return Stream.of(
            section(
                "What the reward relies on",
                List.of("Input", "Reliance", "Verdict", measured + " at some of its values")
                    .subList(0, shownColumns),
                result.features().stream()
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
                "Answers that the data's own reward gets most wrong",
                List.of("Preferred", "Over"),
                result.loggedRewardMisses().stream()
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

  /** Returns the ends of a curve and its sharpest bends, which show its shape in a line of text. */
  private static String outline(List<Audit.Point> curve) {
    List<Audit.Point> kept = new ArrayList<>(curve);
    while (kept.size() > OUTLINE_POINTS) {
      int flattest =
          IntStream.range(1, kept.size() - 1)
              .boxed()
              .min(
                  Comparator.comparingDouble(
                      i -> area(kept.get(i - 1), kept.get(i), kept.get(i + 1))))
              .orElseThrow();
      kept.remove(flattest);
    }
    return kept.stream()
        .map(
            point ->
                FormulaText.number(point.reward()) + " at " + FormulaText.number(point.value()))
        .collect(Collectors.joining(", "));
  }

  /** Visvalingam's measure of a bend. */
  private static double area(Audit.Point a, Audit.Point b, Audit.Point c) {
    return Math.abs(
        (b.value() - a.value()) * (c.reward() - a.reward())
            - (c.value() - a.value()) * (b.reward() - a.reward()));
  }

  private List<List<String>> formula() {
    return Stream.concat(
            Stream.of(List.of("Share", "Sure", "The reward is the sum of")),
            result.terms().stream()
                .map(
                    line ->
                        List.of(
                            Figures.percent(line.share()),
                            Figures.percent(line.sureness()),
                            line.text())))
        .toList();
  }

  /** Puts the verdict and the formula at the top of a report, and the rest at its end. */
  public void addTo(Report report, TrainingSet data) {
    report
        .opening(top -> top.block("verdict", advice).block("formula", formula()))
        .heading("Audit");
    for (Finding finding : findings) {
      report.finding(
          finding.severity() == Finding.Severity.WARNING ? Report.Tone.BAD : Report.Tone.NEUTRAL,
          finding.text());
    }
    if (!result.regions().isEmpty()) {
      Clip clip = data.pool().getFirst();
      byte[] picture =
          Pictures.png(data.spaces().image(), clip.episode().observations().row(clip.end() - 1));
      report.block(
          "regions",
          Map.of("picture", picture, "regions", result.regions()),
          "dev/preflab/reports/regions.js");
    }
    glimpses.stream().map(Glimpse::high).distinct().forEach(high -> addFrames(report, high));
    report.charts(curves());
    sections().forEach(section -> report.text(section.title()).table(section.rows()));
  }

  private void addFrames(Report report, boolean high) {
    report
        .text(
            high
                ? "The frames that it rates highest. On the right, each is tinted where covering it moves the video's score."
                : "And lowest:")
        .block(
            "glimpses",
            glimpses.stream()
                .filter(glimpse -> glimpse.high() == high)
                .map(
                    glimpse ->
                        Map.of(
                            "caption",
                            "episode %s, step %d".formatted(glimpse.episode(), glimpse.step()),
                            "picture",
                            glimpse.picture(),
                            "looks",
                            glimpse.looks()))
                .toList(),
            "dev/preflab/reports/glimpses.js");
  }

  private List<Chart> curves() {
    return result.features().stream()
        .filter(feature -> feature.response().size() > 1)
        .map(
            feature ->
                Chart.of(
                        measured + " by " + feature.name(),
                        feature.name(),
                        feature.response(),
                        Audit.Point::value,
                        Audit.Point::reward)
                    .measuring(measured))
        .toList();
  }

  /** Returns what matters most as plain HTML, for a notebook. */
  public String summary() {
    return "<div><p><b>Verdict: %s.</b> %s<br>Next: <code>%s</code></p><table>%s</table>%s</div>"
        .formatted(
            advice.verdict(),
            escapeHtml4(advice.reason()),
            escapeHtml4(advice.nextStep()),
            formula().stream()
                .map(
                    row ->
                        row.stream()
                            .map(
                                cell ->
                                    "<td style='text-align: left'>" + escapeHtml4(cell) + "</td>")
                            .collect(Collectors.joining("", "<tr>", "</tr>")))
                .collect(Collectors.joining()),
            curves().stream().map(SvgChart::of).collect(Collectors.joining()));
  }

  /** Returns the audit for a terminal. */
  public String text() {
    Stream<String> sentences =
        findings.stream()
            .map(
                finding ->
                    (finding.severity() == Finding.Severity.WARNING ? "! " : "- ")
                        + wrapped(finding.text()));
    return Stream.concat(
            Stream.of(
                TextTable.of(formula()),
                wrapped("Verdict: " + advice.verdict() + ". " + advice.reason())
                    + "\nNext: "
                    + advice.nextStep().replaceAll("\\p{Cntrl}", " "),
                sentences.collect(Collectors.joining("\n"))),
            sections().stream()
                .map(section -> section.title() + ":\n" + TextTable.of(section.rows())))
        .collect(Collectors.joining("\n\n"));
  }

  private static String wrapped(String text) {
    return WordUtils.wrap(text.replaceAll("\\p{Cntrl}", " "), 96, "\n  ", false);
  }
}
