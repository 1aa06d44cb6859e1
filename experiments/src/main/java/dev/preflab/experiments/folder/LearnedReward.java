package dev.preflab.experiments.folder;

import dev.preflab.core.Settings;
import dev.preflab.core.Version;
import dev.preflab.experiments.audit.SavedAudit;
import dev.preflab.experiments.report.Report;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.preferences.loop.Learner;
import dev.preflab.preferences.model.RewardModel;
import dev.preflab.preferences.model.RewardScale;
import dev.preflab.python.method.PythonMethod;
import dev.preflab.rl.Dataset;
import dev.preflab.storage.Evidence;
import dev.preflab.storage.SavedModel;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;

/**
 * A reward with all that it was learned from. Every command that learns one saves it through this,
 * so that the others can open its folder.
 *
 * @param data the task's or the file's name
 * @param dataset the episodes of every clip here, for their ids and any true rewards
 * @param answers what the teacher said, without derived preferences
 * @param pool the clips that could be asked about, or a sample of them
 */
public record LearnedReward(
    String data, RewardModel model, Dataset dataset, List<Preference> answers, List<Clip> pool) {

  public static LearnedReward of(String data, Learner learner, Dataset dataset) {
    return new LearnedReward(
        data,
        learner.model().orElseThrow(),
        dataset,
        learner.answers(),
        learner.trainingSet().pool());
  }

  /** Writes the model and its evidence into the folder, and adds their audit to the report. */
  public void save(Path folder, Settings settings, Report report) {
    if (!model.hasWeights()) {
      report.finding(
          Report.Tone.NEUTRAL,
          "This reward lives in your Python class, so the folder has no model to score with or export. Give the class a save(folder) method to keep it.");
    }
    saveUnaudited(folder, settings).get().addTo(report);
  }

  /** Writes the model and its evidence, and returns the means to audit them, which takes longer. */
  public Supplier<SavedAudit> saveUnaudited(Path folder, Settings settings) {
    var provenance =
        new SavedModel.Provenance(Version.NUMBER, data, answers.size(), settings.values());
    var saved = new SavedModel(provenance, scale(), model);
    if (model.hasWeights()) {
      saved.save(folder);
    } else {
      PythonMethod.save(model, folder);
    }
    Evidence evidence = Evidence.save(folder, dataset, answers, pool);
    return () -> new SavedAudit(saved, evidence);
  }

  public RewardScale scale() {
    return RewardScale.of(model, pool);
  }
}
