package dev.preflab.api;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.preflab.reports.AuditReport;
import dev.preflab.session.reward.Advice;
import dev.preflab.session.reward.AuditResult;
import dev.preflab.session.reward.SavedAudit;
import java.util.List;
import java.util.Optional;

/** What a reward depends on, and whether to trust it. */
public final class Audit {
  private record Content(@JsonUnwrapped Verdict verdict, @JsonUnwrapped AuditResult result) {}

  private final SavedAudit audit;
  private final Advice advice;

  Audit(SavedAudit audit, Advice advice) {
    this.audit = audit;
    this.advice = advice;
  }

  public Verdict verdict() {
    return new Verdict(advice);
  }

  /** Returns the conclusions, the most pressing first. */
  public List<String> findings() {
    return audit.result().findings();
  }

  /** Says whether the inputs explain the answers better than chance. */
  public boolean explained() {
    return audit.result().explained();
  }

  /** Returns the inputs that the reward relies on, though the answers do not need them. */
  public List<String> suspects() {
    return audit.result().features().stream()
        .filter(feature -> feature.suspect())
        .map(feature -> feature.name())
        .toList();
  }

  /** Returns the share of held-out answers that are predicted; none if too few can be tested. */
  public Optional<Double> heldOutAccuracy() {
    return Optional.ofNullable(audit.result().heldOutAccuracy());
  }

  /** Returns the verdict, the formula and the curves as HTML that needs no script. */
  public String html() {
    return new AuditReport(audit, advice).summary();
  }

  @JsonValue
  Object content() {
    return new Content(verdict(), audit.result());
  }

  /** Returns all of it, as {@code preflab audit} prints it. */
  @Override
  public String toString() {
    return new AuditReport(audit, advice).text();
  }
}
