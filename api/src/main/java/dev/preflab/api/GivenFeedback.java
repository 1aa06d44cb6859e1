package dev.preflab.api;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.Progress;
import dev.preflab.core.Settings;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Feedback;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.preferences.loop.Recipe;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.Episode;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.session.folder.DataPaths;
import dev.preflab.storage.VideoEncoding;
import dev.preflab.storage.datasets.ColumnChoice;
import dev.preflab.storage.datasets.DataFiles;
import dev.preflab.storage.datasets.LabelCsv;
import dev.preflab.video.VideoInput;
import dev.preflab.video.VideoSettings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The files of feedback that exists already: the keys {@code labels} and {@code demonstrations}.
 */
record GivenFeedback(
    List<Path> labels, List<Path> demonstrations, ColumnChoice columns, String device) {
  static final String LABELS = "labels";
  static final String DEMONSTRATIONS = "demonstrations";

  static GivenFeedback from(Settings settings) {
    return new GivenFeedback(
        DataPaths.parse(
                settings.get(LABELS, "", "The CSV file of answers; several are a JSON list."))
            .paths(),
        DataPaths.parse(
                settings.get(
                    DEMONSTRATIONS,
                    "",
                    "The file or folder of episodes that do the task well; several are a JSON list."))
            .paths(),
        ColumnChoice.from(settings),
        VideoSettings.from(settings).device());
  }

  /** Returns keys whose paths any working folder finds. */
  static Map<String, String> absolute(Map<String, String> keys) {
    Map<String, String> found = new LinkedHashMap<>(keys);
    Stream.of(LABELS, DEMONSTRATIONS, DataPaths.KEY)
        .forEach(
            key ->
                found.computeIfPresent(
                    key,
                    (_, paths) -> DataPaths.setting(DataPaths.parse(paths).absolute().paths())));
    found.computeIfPresent("video.manifest", (_, file) -> Setup.absolute(file));
    return found;
  }

  /** Reads all of it. Without label files, a pair file's own answers count. */
  LabelCsv.Contents read(
      Dataset dataset,
      Supplier<@Nullable VideoEncoding> video,
      List<Preference> own,
      Consumer<String> notes) {
    List<Feedback> feedback = new ArrayList<>(labels.isEmpty() ? own : List.of());
    List<String> reasons = new ArrayList<>();
    int skips = 0;
    for (Path file : labels) {
      LabelCsv.Contents table = LabelCsv.read(file, dataset, notes);
      require(
          !table.feedback().isEmpty(),
          file + ": it holds no answers" + (table.skips() == 0 ? "" : " but skips"));
      feedback.addAll(table.feedback());
      reasons.addAll(table.reasons());
      skips += table.skips();
    }
    if (!demonstrations.isEmpty()) {
      feedback.addAll(demonstrations(dataset, video.get()));
    }
    require(
        feedback.size() <= Recipe.MAX_BUDGET,
        feedback.size() + " labels are above the limit of " + Recipe.MAX_BUDGET);
    return new LabelCsv.Contents(feedback, skips, reasons);
  }

  /** One that is in the data too is that very episode, so that it is not taken to beat itself. */
  private List<Feedback> demonstrations(Dataset dataset, @Nullable VideoEncoding video) {
    List<RecordedEpisode> all =
        VideoInput.addLike(
                DataFiles.readLike(dataset.spaces(), columns, demonstrations),
                video,
                device,
                Progress.NONE)
            .dataset()
            .recorded();
    Map<String, Episode> known =
        dataset.episodes().parallelStream()
            .collect(Collectors.toMap(Episode::contentHash, episode -> episode, (one, _) -> one));
    return all.stream()
        .<Feedback>map(
            shown -> {
              Episode steps = shown.episode();
              var elsewhere =
                  new Episode.Place(
                      new Episode.Foreign("demonstration " + shown.id(), false), 0, null);
              return new Feedback.Demonstration(
                  Clip.whole(
                      known.getOrDefault(
                          steps.contentHash(),
                          Episode.excerpt(
                              steps.observations(), steps.actions(), steps.end(), elsewhere))),
                  "");
            })
        .toList();
  }
}
