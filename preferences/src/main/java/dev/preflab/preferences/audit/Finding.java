package dev.preflab.preferences.audit;

import dev.preflab.core.Figures;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** One conclusion of an audit, in words that say what to do. */
public record Finding(Severity severity, String text) {
  /** How much it should worry the reader. */
  public enum Severity {
    GOOD,
    NOTE,
    WARNING
  }

  /** Returns an audit's conclusions, the most pressing first. */
  public static List<Finding> of(Audit audit) {
    List<Finding> findings = new ArrayList<>();
    if (!audit.explained()) {
      findings.add(
          new Finding(
              Severity.WARNING,
              "These inputs do not explain the answers: nothing found in them beats chance. Do not use this reward. If there are few answers, collect more; otherwise the raters judge by something that the columns lack, so add it."));
    } else if (!audit.regions().isEmpty()) {
      String places =
          audit.features().stream()
              .limit(3)
              .map(feature -> feature.name() + " (" + Figures.percent(feature.reliance()) + ")")
              .collect(Collectors.joining("; "));
      findings.add(
          new Finding(
              Severity.NOTE,
              "The reward relies most on "
                  + places
                  + ". Check that these show what you judge by: for pictures, the audit cannot tell a cause from what goes along with it."));
    } else if (audit.suspects().isEmpty() && !Audit.isAstray(audit.planShare())) {
      String inputs =
          audit.features().stream()
              .filter(feature -> feature.reliance() >= 0.05)
              .limit(4)
              .map(Audit.Feature::name)
              .collect(Collectors.joining(", "));
      findings.add(
          new Finding(
              Severity.GOOD,
              "No input is suspect."
                  + (inputs.isEmpty()
                      ? ""
                      : " The reward relies most on "
                          + inputs
                          + "; check that this is what you meant.")));
    } else if (!audit.suspects().isEmpty()) {
      String inputs =
          audit.suspects().stream()
              .map(feature -> feature.name() + " (" + Figures.percent(feature.reliance()) + ")")
              .collect(Collectors.joining(", "));
      findings.add(
          new Finding(
              Severity.WARNING,
              "Suspect: "
                  + inputs
                  + ". The reward relies on each, yet the answers fit about as well without it, so a policy may chase it for nothing. Ask more questions, or leave out a column that cannot matter."));
    }
    if (audit.explained() && audit.planShare() != null && Audit.isAstray(audit.planShare())) {
      findings.add(
          new Finding(
              Severity.WARNING,
              "A policy would go astray: stitched from the logged steps, the best plan for this reward earns %s of what the answers point to."
                  .formatted(Figures.percent(Math.max(0, audit.planShare())))));
    }
    String spare =
        audit.features().stream()
            .filter(
                feature ->
                    !feature.suspect()
                        && feature.reliance() >= 0.25
                        && feature.evidence() != null
                        && feature.evidence() < Auditor.NEEDED_EVIDENCE)
            .map(Audit.Feature::name)
            .collect(Collectors.joining(", "));
    if (audit.explained() && !spare.isEmpty()) {
      findings.add(
          new Finding(
              Severity.NOTE,
              "The reward leans on "
                  + spare
                  + ", which the answers do not need. The best plan on the logged steps is unharmed, but a policy in training may still settle for it."));
    }
    HeldOut heldOut = audit.heldOut();
    if (heldOut != null) {
      findings.add(
          new Finding(
              Severity.NOTE,
              "The method predicts %s of %d held-out answers, and its confidence is off by %d points on average. Chosen questions are harder than random ones, so they score lower."
                  .formatted(
                      Figures.percent(heldOut.accuracy()),
                      heldOut.decisive(),
                      Math.round(100 * heldOut.calibrationError()))));
      if (heldOut.accuracyWithHalf() != null) {
        findings.add(
            new Finding(
                Severity.NOTE,
                (heldOut.stillImproving()
                        ? "More questions are still helping: with half of the answers, it predicted %s."
                        : "More questions have stopped raising the accuracy: with half of the answers, it predicted %s.")
                    .formatted(Figures.percent(heldOut.accuracyWithHalf()))));
      }
      if (audit.explained() && !heldOut.contradictions().isEmpty()) {
        findings.add(
            new Finding(
                Severity.NOTE,
                "Answers that contradict the rest: %d. Look at them again: each is a slip, or shows something that the reward has missed."
                    .formatted(heldOut.contradictions().size())));
      }
    }
    return findings;
  }
}
