package dev.preflab.api;

import dev.preflab.core.Settings;
import dev.preflab.preferences.model.RewardModel;
import dev.preflab.reports.AuditReport;
import dev.preflab.reports.Report;
import dev.preflab.session.reward.LearnedReward;
import dev.preflab.session.reward.SavedAudit;
import dev.preflab.session.reward.StoredReward;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Ends a run: saves its reward, and writes its report with the audit and the settings. */
final class Reports {
  private Reports() {}

  static void save(@Nullable LearnedReward reward, Report report, Settings settings, Path folder) {
    if (reward != null) {
      StoredReward stored = reward.stored(settings.values());
      stored.save(folder);
      addAudit(report, stored, stored.audit());
    }
    report.settings(settings).write(folder);
  }

  static void addAudit(Report report, StoredReward stored, SavedAudit audit) {
    if (stored.saved().model() instanceof RewardModel.External) {
      report.finding(
          Report.Tone.NEUTRAL,
          "This reward lives in your Python class, so the folder has no model to score with or export. Give the class a save(folder) method to keep it.");
    }
    new AuditReport(audit).addTo(report);
  }
}
