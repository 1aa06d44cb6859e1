package dev.preflab.api;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.BadInputException;
import dev.preflab.core.Settings;
import dev.preflab.preferences.loop.Teacher;
import dev.preflab.reports.PolicyReport;
import dev.preflab.reports.Report;
import dev.preflab.session.catalogue.Catalogue;
import dev.preflab.session.folder.PolicyFile;
import dev.preflab.session.folder.RunFolder;
import dev.preflab.session.folder.SettingsFile;
import dev.preflab.session.log.LabelStore;
import dev.preflab.session.offline.ClipLength;
import dev.preflab.session.online.OnlineLearning;
import dev.preflab.session.online.OnlineSpec;
import dev.preflab.session.online.PushedSpec;
import dev.preflab.session.online.Taught;
import dev.preflab.session.online.TeachFolder;
import dev.preflab.session.reward.EarlierAnswers;
import dev.preflab.session.reward.StoredReward;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The command {@code teach}. A folder that holds an earlier run goes on from its checkpoint. */
final class TeachJob {
  /** A key that no other command stores. */
  private static final String MARK = "teach.rounds";

  private TeachJob() {}

  /** Runs with a caller's own teacher, or else with the one that the keys name. */
  static TeachResult run(Setup setup, @Nullable Teacher own, @Nullable Path out) {
    long start = System.nanoTime();
    Map<String, String> given = new LinkedHashMap<>(setup.keys());
    Optional.ofNullable(given.remove(ClipLength.KEY))
        .ifPresent(steps -> given.put("teach.clip-length", steps));
    given.computeIfPresent(EarlierAnswers.KEY, (_, folder) -> Setup.absolute(folder));
    Path path = out == null ? standardFolder(setup, given) : out;
    require(
        RunFolder.storedKeys(path, PushedSpec.ENVIRONMENT).isEmpty(),
        path + " holds the answers of a TeachWrapper; start from them with --from");
    Optional<Resumption> earlier = Resumption.find(path);
    var settings = new Settings(earlier.map(run -> run.keys(given)).orElse(given));
    OnlineSpec spec = OnlineSpec.resolve(settings, setup.catalogue(settings));
    if (spec.asksPeople()) {
      String _ = TeachingPage.instructions(settings);
    }
    earlier.ifPresent(run -> run.check(settings));
    Catalogue.rejectUnknownKeys(settings);
    try (RunFolder folder = RunFolder.reopen(path, MARK);
        var store = new LabelStore(folder)) {
      SettingsFile.write(path, settings);
      Taught taught;
      var kept = new TeachFolder(folder, store);
      try (var learning = new OnlineLearning(spec, kept, setup.progress())) {
        learning.notes().forEach(setup::note);
        taught =
            own != null
                ? learning.learnFrom(own, setup.progress())
                : spec.asksPeople()
                    ? askPeople(setup, settings, spec, learning, kept)
                    : learning.simulate(setup.progress());
      }
      PolicyFile.save(taught.policy().policy(), path);
      Optional<Reports.Audited> audited =
          Optional.ofNullable(taught.reward())
              .map(reward -> Reports.save(reward, settings, path, setup.progress()));
      var result =
          new TeachResult(
              spec.policy().task(),
              spec.method(),
              spec.policy().seed(),
              taught.answers(),
              taught.wrongAnswers(),
              taught.hasTrueReward() ? taught.policy().meanReturn() : null,
              taught.steps(),
              taught.labelledStepShare(),
              (System.nanoTime() - start) / 1e9,
              path.toString(),
              folder.report().toString(),
              audited.map(found -> found.audit().result().formula()).orElse(null),
              audited.map(Reports.Audited::verdict).orElse(null));
      if (taught.reward() == null) {
        StoredReward.remove(path);
      }
      Report report = TeachReport.begin(spec, result, taught.progress());
      PolicyReport.add(report, taught.policy(), spec.policy());
      audited.ifPresent(found -> found.addTo(report));
      report.settings(settings).write(path);
      return folder.finish(result);
    }
  }

  private static Path standardFolder(Setup setup, Map<String, String> given) {
    var settings = new Settings(given);
    Catalogue catalogue = setup.catalogue(settings);
    return Resumption.standardFolder(given, OnlineSpec.resolve(settings, catalogue), catalogue);
  }

  private static Taught askPeople(
      Setup setup,
      Settings settings,
      OnlineSpec spec,
      OnlineLearning learning,
      TeachFolder folder) {
    var lesson =
        new TeachingPage.Lesson(
            learning.session(),
            learning.clips(),
            learning.untrained(),
            folder,
            spec.policy().seeds());
    try (var page =
        new TeachingPage(
            setup, settings, lesson, spec.policy().problem().test().camera().orElse(null))) {
      return learning.learnFrom(page, setup.progress());
    } catch (BadInputException e) {
      throw new BadInputException(
          e.getMessage()
              + ". Any labels are kept, and --out "
              + folder.folder().path()
              + " resumes",
          e);
    }
  }
}
