package dev.preflab.preferences.audit;

import dev.preflab.core.Figures;
import dev.preflab.preferences.probes.Exploit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One thing that an audit found, in words. */
public record Finding(Severity severity, String text) {
  /** How much it should worry the reader. */
  public enum Severity {
    /** A note on the data's own reward. */
    LOGGED,
    NOTE,
    WARNING
  }

  /**
   * Returns what an audit found besides its verdict. None of it says what to do, which is for the
   * verdict.
   */
  public static List<Finding> of(Audit audit) {
    List<Finding> findings = new ArrayList<>();
    BiConsumer<Severity, String> add =
        (severity, text) -> findings.add(new Finding(severity, text));
    if (!audit.suspects().isEmpty()) {
      add.accept(
          Severity.WARNING,
          "Suspect: "
              + shares(audit.suspects().stream())
              + ". The answers do not need these inputs, and they could mislead a policy.");
    }
    for (Exploit exploit : audit.rivalry().exploits()) {
      add.accept(
          Verdict.stands(exploit) ? Severity.WARNING : Severity.NOTE,
          "A made-up clip of %s ranks above %s of the logged ones. %s"
              .formatted(
                  exploit.kind(),
                  Figures.percent(exploit.beats()),
                  !exploit.probe().consistent()
                      ? "Its columns may not agree with each other, so it is not asked about."
                      : exploit.support() > 0
                          ? "The raters preferred clips like it."
                          : "No answer vouches for it."));
    }
    audit
        .rivalry()
        .careless()
        .forEach(
            rater ->
                add.accept(
                    Severity.WARNING,
                    "The rater '%s' seems to give %s of their answers or more at random, or wants something else. Those answers count for little."
                        .formatted(rater.rater(), Figures.percent(rater.randomShare()))));
    audit
        .rivalry()
        .standIns()
        .forEach(
            group ->
                add.accept(
                    Severity.NOTE,
                    "These inputs stand in for each other: "
                        + String.join(", ", group)
                        + ". The answers need one of them, and cannot tell which."));
    if (audit.explained()
        && !audit.features().isEmpty()
        && audit.features().getFirst().reliance() >= 0.05) {
      add.accept(
          Severity.NOTE,
          "The reward relies most on "
              + shares(
                  audit.features().stream().filter(feature -> feature.reliance() >= 0.05).limit(4))
              + "; check that this is what you meant.");
    }
    HeldOut heldOut = audit.heldOut();
    if (heldOut != null) {
      add.accept(
          Severity.NOTE,
          "The method predicts %s of %d held-out answers, and its confidence is off by %d points on average. Chosen questions are harder than random ones, so they score lower."
              .formatted(
                  Figures.percent(heldOut.accuracy()),
                  heldOut.decisive(),
                  Math.round(100 * heldOut.calibrationError())));
      if (audit.explained() && !heldOut.contradictions().isEmpty()) {
        add.accept(
            Severity.NOTE,
            "Answers that contradict the rest: %d. Each is a slip, or shows something that the reward has missed."
                .formatted(heldOut.contradictions().size()));
      }
    }
    return findings;
  }

  private static String shares(Stream<Audit.Feature> features) {
    return features
        .map(feature -> feature.name() + " (" + Figures.percent(feature.reliance()) + ")")
        .collect(Collectors.joining(", "));
  }
}
