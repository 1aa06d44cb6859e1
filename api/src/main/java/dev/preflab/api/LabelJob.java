package dev.preflab.api;

import dev.preflab.core.Settings;
import dev.preflab.session.catalogue.Catalogue;
import dev.preflab.session.folder.DataPaths;
import dev.preflab.session.folder.RunFolder;
import dev.preflab.session.folder.SettingsFile;
import dev.preflab.session.offline.ClipLength;
import dev.preflab.session.reward.EarlierAnswers;
import dev.preflab.storage.datasets.ColumnChoice;
import dev.preflab.storage.datasets.LoadedData;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Opens the folder of a labelling, which remembers its settings. */
final class LabelJob {
  private LabelJob() {}

  /** Opens it for the files that the keys, or else the folder, name. */
  static Labelling open(Setup setup, @Nullable Path out) {
    Map<String, String> given = GivenFeedback.absolute(setup.keys());
    given.computeIfPresent(LabelSpec.VIDEOS, (_, file) -> Setup.absolute(file));
    given.computeIfPresent(EarlierAnswers.KEY, (_, folder) -> Setup.absolute(folder));
    Path path = out == null ? standard(DataPaths.from(new Settings(given))) : out;
    Settings settings = remembered(path, given);
    DataPaths files = DataPaths.from(settings);
    ColumnChoice columns = ColumnChoice.from(settings);
    LabelSpec spec = resolve(setup, settings);
    LoadedData data =
        DataInput.read(files.paths(), columns, spec.video(), spec.earlier().video(path), setup);
    data.notes().forEach(setup::note);
    return open(setup, settings, spec, Episodes.of(data, files.name(), setup::note), path);
  }

  /** Opens it for episodes in memory. */
  static Labelling open(Setup setup, Episodes episodes, @Nullable Path out) {
    Path path =
        out == null
            ? RunFolder.standard("label", "arrays", episodes.dataset().keys().toString())
            : out;
    Settings settings = remembered(path, setup.keys());
    Preflab.allowKeysOfOtherCalls(settings);
    LabelSpec spec = resolve(setup, settings);
    return open(setup, settings, spec, episodes, path);
  }

  private static Labelling open(
      Setup setup, Settings settings, LabelSpec spec, Episodes episodes, Path path) {
    Optional<LoadedData> files = Optional.ofNullable(episodes.files());
    return new Labelling(
        setup,
        settings,
        spec,
        episodes.source(spec.clipLength()),
        files.map(LoadedData::videos).orElse(Map.of()),
        saved -> episodes.glimpses(saved, spec.video()),
        path);
  }

  private static Settings remembered(Path folder, Map<String, String> given) {
    Map<String, String> stored = RunFolder.storedKeys(folder, LabelSpec.VIDEOS);
    Map<String, String> keys = new LinkedHashMap<>(SettingsFile.override(stored, given));
    var earlier = new EarlierAnswers(given.getOrDefault(EarlierAnswers.KEY, ""));
    // A wish about whole episodes may mean something else in short clips.
    if (stored.isEmpty() && !earlier.source().isEmpty()) {
      keys.computeIfAbsent(
          ClipLength.KEY,
          _ -> earlier.areWhole() ? ClipLength.WHOLE : Integer.toString(earlier.clipLength()));
    }
    return new Settings(keys);
  }

  private static LabelSpec resolve(Setup setup, Settings settings) {
    LabelSpec spec = LabelSpec.resolve(settings, setup.catalogue(settings));
    Catalogue.rejectUnknownKeys(settings);
    return spec;
  }

  /** It depends on the data's paths alone, so that the same command resumes. */
  private static Path standard(DataPaths data) {
    List<Path> paths = data.paths().stream().sorted().toList();
    return RunFolder.standard(
        "label", String.valueOf(paths.getFirst().getFileName()), paths.toString());
  }
}
