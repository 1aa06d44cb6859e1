package dev.preflab.api;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.Progress;
import dev.preflab.core.Seeds;
import dev.preflab.core.Settings;
import dev.preflab.preferences.clips.Feedback;
import dev.preflab.preferences.loop.CrossValidation;
import dev.preflab.preferences.loop.Folds;
import dev.preflab.preferences.loop.Teacher;
import dev.preflab.preferences.loop.TrainingSet;
import dev.preflab.preferences.model.Agreement;
import dev.preflab.preferences.teachers.SimulatedTeacher;
import dev.preflab.preferences.teachers.TeacherSettings;
import dev.preflab.reports.Report;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.VideoColumns;
import dev.preflab.session.Session;
import dev.preflab.session.catalogue.Catalogue;
import dev.preflab.session.folder.DataPaths;
import dev.preflab.session.folder.RunFolder;
import dev.preflab.session.offline.OfflineLearning;
import dev.preflab.session.reward.LearnedReward;
import dev.preflab.session.reward.SavedAudit;
import dev.preflab.session.source.DatasetClips;
import dev.preflab.storage.datasets.LabelCsv;
import dev.preflab.storage.datasets.LoadedData;
import dev.preflab.video.Glimpses;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The command {@code learn}: read, train, cross-validate and report. */
final class LearnJob {

  /** So many answers give an accuracy to within about two points. */
  private static final int ENOUGH_TESTED = 400;

  private LearnJob() {}

  static LearnResult run(Setup setup, @Nullable Path out) {
    long start = System.nanoTime();
    Map<String, String> keys = new LinkedHashMap<>(setup.keys());
    Optional.ofNullable(keys.get(GivenFeedback.DEMONSTRATIONS))
        .ifPresent(shown -> keys.putIfAbsent(DataPaths.KEY, shown));
    var settings = new Settings(keys);
    LearnSpec spec = LearnSpec.resolve(settings, setup.catalogue(settings));
    Catalogue.rejectUnknownKeys(settings);
    LoadedData data =
        DataInput.read(spec.data().paths(), spec.columns(), spec.video(), null, setup);
    List<String> notes = notes(spec, data);
    Plan plan =
        spec.teacher() == null
            ? stored(spec, data, notes)
            : simulated(spec, spec.teacher(), data, notes);
    require(
        spec.folds() <= plan.labels,
        "%d folds are more than the %d labels".formatted(spec.folds(), plan.labels));
    try (RunFolder folder = RunFolder.claim(out, "learn-" + spec.dataName(), settings)) {
      long trainingStart = System.nanoTime();
      Session session = plan.answering.apply(setup.progress());
      // With all the answers in, the audit can start on a second core while they are fitted. But
      // only the fit says whether video stays among the columns.
      SavedAudit.Begun audit =
          VideoColumns.areIn(data.dataset().spaces())
              ? null
              : SavedAudit.begin(session.evidence(), settings.values());
      if (session.model().isEmpty()) {
        session.refit(setup.progress());
      }
      double pairsPerSecond = session.pairsTrained() / secondsSince(trainingStart);
      LearnedReward reward = session.finalReward();
      Agreement training = Agreement.of(reward.model(), reward.data().comparisons());
      int labels = reward.data().feedback().size();
      Reports.Audited audited =
          Reports.save(
              reward,
              audit == null ? SavedAudit.begin(reward.evidence(), settings.values()) : audit,
              saved -> Glimpses.of(saved, data, spec.video().device()),
              settings,
              folder.path(),
              setup.progress());
      var result =
          new LearnResult(
              spec.recipe().name(),
              spec.seed(),
              labels,
              training.pairs() - training.decisive(),
              plan.answers - labels,
              training.pairs() == 0 ? null : training.accuracy(),
              crossValidate(spec, Folds.divisible(reward.data())),
              pairsPerSecond,
              secondsSince(start),
              notes,
              folder.path().toString(),
              folder.report().toString(),
              audited.audit().result().formula(),
              audited.verdict());
      Report report = LearnReport.begin(spec, data.dataset(), result);

      audited.addTo(report);
      report.settings(settings).write(folder.path());
      return folder.finish(result);
    }
  }

  /**
   * Input that has been checked, and how to get a session that has all the answers.
   *
   * @param labels the most that the answers can give, since a skip gives none
   */
  private record Plan(int answers, int labels, Function<Progress, Session> answering) {}

  private static Plan simulated(
      LearnSpec spec, TeacherSettings flaws, LoadedData data, List<String> notes) {
    Dataset dataset = data.dataset();
    DatasetClips source = Episodes.of(data, spec.dataName(), notes::add).source(spec.clipLength());
    Teacher teacher =
        SimulatedTeacher.of(flaws, dataset, source.clips(), spec.seeds().child("teacher"));
    List<Feedback> given =
        spec.given().read(dataset, data::encoding, List.of(), notes::add).feedback();
    int most = spec.budget() + given.size();
    return new Plan(
        most,
        most,
        progress ->
            OfflineLearning.learn(
                spec.cut().aim(spec.recipe(), source.clips().size()),
                source,
                given,
                teacher,
                spec.budget(),
                spec.seeds(),
                progress,
                _ -> {}));
  }

  private static Plan stored(LearnSpec spec, LoadedData data, List<String> notes) {
    Dataset dataset = data.dataset();
    LabelCsv.Contents given =
        spec.given().read(dataset, data::encoding, data.preferences(), notes::add);
    int labels = given.feedback().size();
    require(
        labels > 0,
        spec.dataName()
            + " holds no answers; give --labels FILE"
            + (dataset.hasRewards()
                ? ", or --teacher oracle to simulate them from its rewards"
                : ", or collect them with 'preflab label'"));
    return new Plan(
        labels + given.skips(),
        labels,
        _ ->
            OfflineLearning.over(
                spec.recipe(),
                Episodes.of(data, spec.dataName(), notes::add).source(),
                given.feedback(),
                given.reasons(),
                spec.seeds()));
  }

  private static @Nullable Double crossValidate(LearnSpec spec, TrainingSet set) {
    if (spec.folds() == 0) {
      return null;
    }

    Seeds seeds = spec.seeds().child("folds");
    List<Folds.Fold> folds =
        new Folds(set.feedback()).draw(spec.folds(), ENOUGH_TESTED, seeds.random("folds"));
    return CrossValidation.of(spec.recipe(), set, folds, false, seeds)
        .map(CrossValidation::accuracy)
        .orElse(null);
  }

  private static List<String> notes(LearnSpec spec, LoadedData data) {
    List<String> notes = new ArrayList<>(data.notes());
    if (spec.teacher() == null && !spec.clipLength().isAuto() && !spec.cut().isSet()) {
      notes.add("--clip-length has no effect, since the labels name their own clips");
    }
    return notes;
  }

  private static double secondsSince(long start) {
    return (System.nanoTime() - start) / 1e9;
  }
}
