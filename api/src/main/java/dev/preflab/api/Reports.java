package dev.preflab.api;

import dev.preflab.core.Progress;
import dev.preflab.core.Settings;
import dev.preflab.preferences.model.RewardModel;
import dev.preflab.reports.AuditReport;
import dev.preflab.reports.Report;
import dev.preflab.session.reward.Advice;
import dev.preflab.session.reward.LearnedReward;
import dev.preflab.session.reward.SavedAudit;
import dev.preflab.session.reward.StoredReward;
import dev.preflab.storage.Glimpse;
import dev.preflab.storage.SavedModel;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/** Ends a run: saves its reward with its audit, and writes its report. */
final class Reports {
  /** A reward that is in its folder, with its audit. */
  record Audited(StoredReward stored, SavedAudit audit, Advice advice) {
    static Audited of(StoredReward stored, Path folder) {
      return new Audited(
          stored, SavedAudit.find(folder, stored.saved()).orElseGet(stored::audit), folder);
    }

    Audited(StoredReward stored, SavedAudit audit, Path folder) {
      this(stored, audit, Advice.of(audit.verdict(), stored.saved(), folder));
    }

    Audited with(List<Glimpse> frames) {
      return new Audited(stored, audit.with(frames), advice);
    }

    Verdict verdict() {
      return new Verdict(advice);
    }

    void addTo(Report report) {
      if (stored.saved().model() instanceof RewardModel.External) {
        report.finding(
            Report.Tone.NEUTRAL,
            "This reward lives in your Python class, so the folder has no model to score with or export. Give the class a save(folder) method to keep it.");
      }
      new AuditReport(audit, advice).addTo(report, stored.evidence().data());
    }
  }

  private Reports() {}

  static Audited save(LearnedReward reward, Settings settings, Path folder, Progress progress) {
    return save(
        reward,
        SavedAudit.begin(reward.evidence(), settings.values()),
        _ -> List.of(),
        settings,
        folder,
        progress);
  }

  static Audited save(
      LearnedReward reward,
      SavedAudit.Begun audit,
      Function<SavedModel, List<Glimpse>> frames,
      Settings settings,
      Path folder,
      Progress progress) {
    var stored = new StoredReward(reward.saved(settings.values()), audit.evidence());
    stored.save(folder);

    var audited =
        new Audited(stored, audit.finish(stored.saved(), reward.found(), progress), folder)
            .with(frames.apply(stored.saved()));
    audited.audit.save(folder);

    return audited;
  }
}
