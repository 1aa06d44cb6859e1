package dev.preflab.experiments.offline;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.preflab.core.Progress;
import dev.preflab.core.Settings;
import dev.preflab.experiments.folder.RunFolder;
import dev.preflab.experiments.report.Report;
import dev.preflab.rl.Dataset;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The command {@code run}: dataset, questions, reward, policy, evaluation and report. */
public final class RunJob {
  /** What the command prints. */
  public record Result(@JsonUnwrapped RunScores scores, double seconds, String report) {}

  private RunJob() {}

  public static Result run(Settings settings, @Nullable Path out, Progress progress) {
    return run(RunSpec.resolve(settings), settings, out, progress);
  }

  /** Runs a spec that was resolved from these settings. */
  public static Result run(RunSpec spec, Settings settings, @Nullable Path out, Progress progress) {
    long start = System.nanoTime();
    RunFolder folder =
        RunFolder.claim(out, spec.policy().task() + "-" + spec.recipe().name(), settings);
    Dataset dataset =
        SnapshotDataset.draw(
            spec.policy(), spec.dataset(), Expert.train(spec.policy(), spec.dataset(), progress));
    OfflineRun run = OfflineRun.execute(spec, dataset, progress);
    Report report = RunReport.begin(run, spec.policy());
    run.reward().save(folder.path(), settings, report);
    if (run.policy() != null) {
      run.policy().save(folder.path());
    }
    report.settings(settings).write(folder.path());
    var result =
        new Result(run.scores(), (System.nanoTime() - start) / 1e9, folder.report().toString());
    folder.saveResult(result);
    return result;
  }
}
