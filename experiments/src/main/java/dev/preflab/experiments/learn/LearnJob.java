package dev.preflab.experiments.learn;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.Progress;
import dev.preflab.core.Seeds;
import dev.preflab.core.Settings;
import dev.preflab.experiments.folder.LearnedReward;
import dev.preflab.experiments.folder.RunFolder;
import dev.preflab.experiments.report.Report;
import dev.preflab.preferences.loop.CrossValidation;
import dev.preflab.preferences.loop.Folds;
import dev.preflab.preferences.loop.TrainingSet;
import dev.preflab.preferences.model.Agreement;
import dev.preflab.storage.datasets.DataFiles;
import dev.preflab.storage.datasets.LoadedData;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The command {@code learn}: read, train, cross-validate and report. */
public final class LearnJob {
  /**
   * What the command prints.
   *
   * @param labels the answers that it trained on, without skips and derived preferences
   * @param cvAccuracy on held-out pairs that are not ties; null without folds
   * @param pairsPerSecond pairs that went through training, counting each pass
   */
  public record Result(
      String method,
      long seed,
      int labels,
      int ties,
      int skipped,
      double trainingAccuracy,
      @Nullable Double cvAccuracy,
      double pairsPerSecond,
      double seconds,
      List<String> notes,
      String out,
      String report) {}

  private LearnJob() {}

  public static Result run(Settings settings, @Nullable Path out, Progress progress) {
    long start = System.nanoTime();
    LearnSpec spec = LearnSpec.resolve(settings);
    settings.rejectUnknownKeys();
    LoadedData data = DataFiles.read(spec.data().paths(), spec.columns());
    Lesson lesson = Lesson.of(spec, data);
    require(
        spec.folds() <= lesson.mostLabels(),
        "%d folds are more than the %d labels".formatted(spec.folds(), lesson.mostLabels()));
    RunFolder folder = RunFolder.claim(out, "learn-" + spec.dataName(), settings);

    long trainingStart = System.nanoTime();
    Lesson.Outcome outcome = lesson.teach(progress);
    double pairsPerSecond = outcome.pairsTrained() / secondsSince(trainingStart);
    LearnedReward reward = outcome.reward();
    Agreement training = Agreement.of(reward.model(), reward.answers());
    var result =
        new Result(
            spec.recipe().name(),
            spec.seed(),
            training.pairs(),
            training.pairs() - training.decisive(),
            outcome.skipped(),
            training.accuracy(),
            crossValidate(spec, reward),
            pairsPerSecond,
            secondsSince(start),
            notes(spec, data),
            folder.path().toString(),
            folder.report().toString());

    Report report = LearnReport.begin(spec, data.dataset(), result);
    reward.save(folder.path(), settings, report);
    report.settings(settings).write(folder.path());
    folder.saveResult(result);
    return result;
  }

  private static @Nullable Double crossValidate(LearnSpec spec, LearnedReward reward) {
    if (spec.folds() == 0) {
      return null;
    }
    var set = new TrainingSet(reward.dataset().spaces(), reward.answers(), reward.pool());
    Seeds seeds = spec.seeds().child("folds");
    List<Folds.Fold> folds =
        new Folds(reward.answers()).draw(spec.folds(), 400, seeds.random("folds"));
    return CrossValidation.of(spec.recipe(), set, folds, 1, seeds)
        .map(CrossValidation::accuracy)
        .orElse(null);
  }

  private static List<String> notes(LearnSpec spec, LoadedData data) {
    List<String> notes = new ArrayList<>(data.notes());
    if (spec.teacher() == null && !spec.clipLength().isAuto()) {
      notes.add("--clip-length has no effect, since the labels name their own clips");
    }
    return notes;
  }

  private static double secondsSince(long start) {
    return (System.nanoTime() - start) / 1e9;
  }
}
