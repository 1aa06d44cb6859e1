package dev.preflab.experiments.label;

import dev.preflab.core.Settings;
import dev.preflab.experiments.audit.SavedAudit;
import dev.preflab.experiments.folder.LearnedReward;
import dev.preflab.experiments.report.Report;
import dev.preflab.labelling.session.Fit;
import dev.preflab.labelling.session.Keeper;
import dev.preflab.preferences.audit.Audit;
import dev.preflab.rl.Dataset;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Leaves in a labelling's folder what any other run leaves in its own. */
final class LabelKeeper implements Keeper {
  private record Saved(Fit fit, Supplier<SavedAudit> audit) {}

  private final LabelSpec spec;
  private final Settings settings;
  private final Dataset dataset;
  private final Path folder;
  private volatile @Nullable Saved latest;

  LabelKeeper(LabelSpec spec, Settings settings, Dataset dataset, Path folder) {
    this.spec = spec;
    this.settings = settings;
    this.dataset = dataset;
    this.folder = folder;
  }

  @Override
  public void save(Fit fit) {
    var reward =
        new LearnedReward(
            spec.data().name(), fit.model(), dataset, fit.answers(), fit.data().pool());
    latest = new Saved(fit, reward.saveUnaudited(folder, settings));
  }

  @Override
  public Optional<Audit> report() {
    Saved saved = latest;
    if (saved == null) {
      return Optional.empty();
    }
    SavedAudit audit = saved.audit().get();
    Report report = LabelReport.begin(spec, saved.fit());
    audit.addTo(report);
    LabelReport.addRaters(report, saved.fit().status());
    report.settings(settings).write(folder);
    return Optional.of(audit.audit());
  }
}
