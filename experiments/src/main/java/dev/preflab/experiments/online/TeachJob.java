package dev.preflab.experiments.online;

import dev.preflab.core.Progress;
import dev.preflab.core.Settings;
import dev.preflab.experiments.catalogue.Catalogue;
import dev.preflab.experiments.folder.LearnedReward;
import dev.preflab.experiments.folder.RunFolder;
import dev.preflab.experiments.folder.SettingsFile;
import dev.preflab.experiments.policy.PolicyReport;
import dev.preflab.experiments.report.Report;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.preferences.loop.Learner;
import dev.preflab.preferences.loop.TrainingSet;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.RecordedEpisode;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The command {@code teach}. A folder that holds an earlier run goes on from its checkpoint. */
public final class TeachJob {
  /**
   * What the command prints.
   *
   * @param queries the questions that were answered, skips included
   * @param policyReturn on the unchanged environment; null if that has no reward
   * @param wrongAnswers null where people answered
   */
  public record Result(
      String task,
      String method,
      long seed,
      int queries,
      @Nullable Integer wrongAnswers,
      @Nullable Double policyReturn,
      long steps,
      double labelledStepShare,
      double seconds,
      String out,
      String report) {}

  private TeachJob() {}

  /** Runs with these keys. The audience is only needed where people answer. */
  public static Result run(
      Map<String, String> keys,
      @Nullable Path out,
      Supplier<Audience> audience,
      Progress progress) {
    long start = System.nanoTime();
    Optional<Resumption> earlier = Resumption.find(out);
    var settings = new Settings(earlier.map(run -> run.keys(keys)).orElse(keys));
    OnlineSpec spec = OnlineSpec.resolve(settings, Catalogue.of(settings));
    String instructions =
        spec.asksPeople()
            ? settings.get("instructions", "", "What raters are told to prefer.")
            : "";
    earlier.ifPresent(run -> run.check(settings));
    settings.rejectUnknownKeys();
    RunFolder run =
        out != null && Resumption.isClaimed(out)
            ? new RunFolder(out)
            : RunFolder.claim(out, "teach-" + spec.policy().task(), settings);

    var origins = new ClipOrigins();
    try (var folder = new TeachFolder(run.path(), spec, origins)) {
      SettingsFile.write(run.path(), settings);
      Taught taught =
          spec.asksPeople()
              ? HumanTeaching.run(spec, origins, folder, instructions, audience.get(), progress)
              : SimulatedTeaching.run(spec, origins, folder, progress);
      var result =
          new Result(
              spec.policy().task(),
              spec.method(),
              spec.policy().seed(),
              taught.answered().size(),
              taught.wrongAnswers(),
              taught.hasTrueReward() ? taught.policy().meanReturn() : null,
              taught.steps(),
              taught.labelledStepShare(),
              (System.nanoTime() - start) / 1e9,
              run.path().toString(),
              run.report().toString());
      save(spec, settings, taught, TeachReport.begin(spec, result), run.path());
      run.saveResult(result);
      return result;
    }
  }

  private static void save(
      OnlineSpec spec, Settings settings, Taught taught, Report report, Path folder) {
    taught.policy().save(folder);
    PolicyReport.add(report, taught.policy(), spec.policy());
    Learner learner = taught.learner();
    if (learner != null && learner.model().isPresent()) {
      TrainingSet data = learner.trainingSet();
      List<RecordedEpisode> clips =
          Stream.concat(Preference.clipsOf(learner.answers()).stream(), data.pool().stream())
              .distinct()
              .map(clip -> taught.origins().recorded(clip, taught.hasTrueReward()))
              .toList();
      LearnedReward.of(spec.policy().task(), learner, new Dataset(data.spaces(), clips))
          .save(folder, settings, report);
    }
    report.settings(settings).write(folder);
  }
}
