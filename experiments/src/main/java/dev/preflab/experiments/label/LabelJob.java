package dev.preflab.experiments.label;

import dev.preflab.core.Seeds;
import dev.preflab.core.Settings;
import dev.preflab.experiments.folder.SettingsFile;
import dev.preflab.experiments.report.Report;
import dev.preflab.labelling.server.Address;
import dev.preflab.labelling.session.Assignment;
import dev.preflab.labelling.session.LabellingSession;
import dev.preflab.labelling.views.VideoManifest;
import dev.preflab.rl.Dataset;
import dev.preflab.storage.datasets.DataFiles;
import dev.preflab.storage.datasets.LoadedData;
import dev.preflab.tasks.Tasks;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The command {@code label}: serves the page, and saves each new reward with its report. */
public final class LabelJob {
  /** What the command prints as soon as it listens. */
  public record Result(String url, String token, String out) {}

  private LabelJob() {}

  /** Starts serving. When the program is told to end, the last answers go into the reward first. */
  public static Result start(
      Settings settings, @Nullable Path out, Address address, Consumer<String> notices) {
    LabelSpec spec = LabelSpec.resolve(settings);
    settings.rejectUnknownKeys();
    Path folder = LabelFolder.choose(out, spec.data());
    LoadedData data = DataFiles.read(spec.data().paths(), spec.columns());
    Dataset dataset = data.dataset();
    var work =
        new Assignment(
            spec.data().name(),
            spec.instructions(),
            Report.resource(Tasks.SCENES_SCRIPT),
            dataset,
            spec.videos() == null ? data.videos() : VideoManifest.read(spec.videos(), dataset),
            spec.clipLength().cut(dataset.episodes()),
            spec.recipe(),
            spec.budget(),
            new Seeds(spec.seed()).child("learner"));
    var session =
        new LabellingSession(
            work, folder, address, new LabelKeeper(spec, settings, dataset, folder), notices);
    Runtime.getRuntime().addShutdownHook(new Thread(session::close));
    SettingsFile.write(folder, settings);
    data.notes().forEach(note -> notices.accept("Note: " + note + "."));
    return new Result(session.url(), session.token(), folder.toString());
  }
}
