package dev.preflab.api;

import dev.preflab.core.Settings;
import dev.preflab.reports.Report;
import dev.preflab.reports.RunReport;
import dev.preflab.session.catalogue.Catalogue;
import dev.preflab.session.folder.PolicyFile;
import dev.preflab.session.folder.RunFolder;
import dev.preflab.session.offline.Expert;
import dev.preflab.session.offline.OfflineRun;
import dev.preflab.session.offline.RunSpec;
import dev.preflab.session.offline.SnapshotDataset;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The command {@code run}: dataset, questions, reward, policy, evaluation and report. */
final class RunJob {

  private RunJob() {}

  static RunResult run(Setup setup, @Nullable Path out) {
    long start = System.nanoTime();
    Settings settings = setup.settings();
    RunSpec spec = RunSpec.resolve(settings, setup.catalogue(settings));
    Catalogue.rejectUnknownKeys(settings);
    try (RunFolder folder =
        RunFolder.claim(out, spec.policy().task() + "-" + spec.recipe().name(), settings)) {
      Expert expert = Expert.train(spec.policy(), spec.dataset(), setup.progress());
      OfflineRun run =
          OfflineRun.execute(
              spec, SnapshotDataset.draw(spec.policy(), spec.dataset(), expert), setup.progress());
      if (run.policy() != null) {
        PolicyFile.save(run.policy().policy(), folder.path());
      }
      Reports.Audited audited =
          Reports.save(run.reward(), settings, folder.path(), setup.progress());
      Report report = RunReport.begin(run, spec.policy(), audited.verdict().isUsable());
      audited.addTo(report);
      report.settings(settings).write(folder.path());
      return folder.finish(
          new RunResult(
              run.scores(),
              (System.nanoTime() - start) / 1e9,
              folder.report().toString(),
              audited.verdict()));
    }
  }
}
