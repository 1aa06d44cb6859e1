package dev.preflab.api;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.Settings;
import dev.preflab.preferences.robust.Cut;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.session.folder.DataPaths;
import dev.preflab.session.folder.RunFolder;
import dev.preflab.session.reward.Curation;
import dev.preflab.session.reward.Scorer;
import dev.preflab.session.reward.StoredReward;
import dev.preflab.storage.SavedModel;
import dev.preflab.storage.StoredFormat;
import dev.preflab.storage.csv.CsvText;
import dev.preflab.storage.datasets.LoadedData;
import dev.preflab.storage.readers.DataKind;
import dev.preflab.storage.readers.Folders;
import dev.preflab.storage.writers.EpisodeScore;
import dev.preflab.storage.writers.OutputPaths;
import dev.preflab.storage.writers.ScoreWriter;
import dev.preflab.video.DatasetCopies;
import dev.preflab.video.VideoSettings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The command {@code curate}: rank whole episodes, report on them, and copy those that are kept.
 */
final class CurateJob {
  private static final StoredFormat FORMAT = new StoredFormat("preflab-curation", 1);
  private static final String RESULT = "curation.json";
  private static final String STANDARD_CUT = "20%";

  private CurateJob() {}

  static CurateResult run(
      Reward reward,
      List<Path> given,
      @Nullable Path out,
      @Nullable Path keep,
      boolean force,
      Setup setup) {
    StoredReward stored = reward.stored();
    Settings settings = new Settings(keys(stored.saved(), given.isEmpty(), setup));
    List<Path> paths =
        given.isEmpty() ? DataPaths.parse(settings.get(DataPaths.KEY, "", "")).paths() : given;
    require(!paths.isEmpty(), "the reward does not say where its data is; name that too");
    Path folder =
        out == null
            ? Objects.requireNonNullElse(reward.folder(), Path.of("runs")).resolve("curation")
            : out;
    OutputPaths.requireApart(folder, paths);
    require(
        !Files.exists(folder)
            || Files.exists(folder.resolve(RESULT))
            || (Files.isDirectory(folder) && Folders.list(folder).isEmpty()),
        folder + ": it holds something else than a curation; choose another --out");
    LoadedData data =
        DataInput.readFor(stored.saved(), paths, VideoSettings.from(settings), setup.progress());
    int dropped = Cut.from(settings).of(data.dataset().recorded().size());
    if (keep != null) {
      checkCopy(data, paths, keep, folder, force);
    }
    Curation curation = Curation.of(stored, reward.explainsItsAnswers(), data.dataset(), dropped);
    List<EpisodeScore> scores =
        Scorer.score(stored.saved().model(), data.dataset(), setup.progress());
    List<CurateResult.Ranked> ranked = new ArrayList<>();
    for (Curation.Place place : curation.worstFirst()) {
      EpisodeScore own = scores.get(place.number());
      ranked.add(
          new CurateResult.Ranked(
              ranked.size() + 1,
              own.id(),
              own.rewards().length,
              place.score(),
              place.uncertainty(),
              place.chance(),
              place.answers(),
              ranked.size() < dropped));
    }
    List<String> notes = new ArrayList<>(data.notes());
    if (!reward.explainsItsAnswers()
        && ranked.stream().anyMatch(episode -> episode.answers() > 0)) {
      notes.add(
          "the reward does not explain the answers, so the ranking goes by the answers alone, and knows nothing of the %d episodes without one"
              .formatted(ranked.stream().filter(episode -> episode.answers() == 0).count()));
    }
    if (keep != null) {
      notes.addAll(
          copy(stored.saved(), data, scores, curation, RobotCopies.repoId(settings), keep));
    }
    var result =
        new CurateResult(
            ranked,
            dropped,
            folder.resolve("ranking.csv").toString(),
            folder.resolve(RunFolder.REPORT).toString(),
            keep == null ? null : keep.toString(),
            notes,
            reward.verdict());
    OutputPaths.createParent(folder.resolve(RESULT));
    FORMAT.write(folder.resolve(RESULT), result, true);
    ScoreWriter.writeTable(table(ranked), Path.of(result.ranking()));
    CurateReport.write(new DataPaths(paths).name(), data, scores, curation, result, folder, setup);
    return result;
  }

  /** The reward's own cut stands unless another is given, and so do its data and manifest. */
  private static Map<String, String> keys(SavedModel saved, boolean ownData, Setup setup) {
    Map<String, String> keys = new HashMap<>(Map.of(Cut.KEY, STANDARD_CUT));
    saved
        .provenance()
        .settings()
        .forEach(
            (key, value) -> {
              if (!value.equals("")
                  && (key.equals(Cut.KEY)
                      || (ownData
                          && List.of(DataPaths.KEY, LabelSpec.VIDEOS, "video.manifest")
                              .contains(key)))) {
                keys.put(key.equals(LabelSpec.VIDEOS) ? "video.manifest" : key, value.toString());
              }
            });
    keys.putAll(setup.keys());
    return keys;
  }

  private static void checkCopy(
      LoadedData data, List<Path> paths, Path keep, Path folder, boolean force) {
    require(
        !folder.toAbsolutePath().normalize().startsWith(keep.toAbsolutePath().normalize()),
        "--keep needs a place of its own, apart from --out");
    if (data.kind() == DataKind.VIDEOS
        || (data.kind() == DataKind.LEROBOT && RobotCopies.suit(data, keep))) {
      DatasetCopies.check(keep, paths, force);
    } else {
      ScoreWriter.check(List.of(keep), paths, force);
    }
  }

  private static List<String> copy(
      SavedModel saved,
      LoadedData data,
      List<EpisodeScore> scores,
      Curation curation,
      String repoId,
      Path keep) {
    List<RecordedEpisode> kept =
        curation.worstFirst().stream()
            .skip(curation.dropped())
            .map(Curation.Place::number)
            .sorted()
            .map(data.dataset().recorded()::get)
            .toList();
    List<String> ids = kept.stream().map(RecordedEpisode::id).toList();
    if (data.kind() == DataKind.VIDEOS) {
      DatasetCopies.videos(
          kept.stream().map(episode -> data.videosOf(episode.episode()).getFirst().path()).toList(),
          keep);
    } else if (RobotCopies.suit(data, keep)) {
      RobotCopies.write(saved, data, scores, ids, repoId, keep);
    } else {
      return ScoreWriter.writeOnly(Set.copyOf(ids), data, scores, keep);
    }
    return List.of();
  }

  private static List<List<String>> table(List<CurateResult.Ranked> ranked) {
    return Stream.concat(
            Stream.of(
                List.of(
                    "rank",
                    "episode",
                    "steps",
                    "score",
                    "uncertainty",
                    "drop_probability",
                    "answers",
                    "dropped")),
            ranked.stream()
                .map(
                    each ->
                        Stream.of(
                                each.rank(),
                                CsvText.guard(each.episode()),
                                each.steps(),
                                (float) each.score(),
                                (float) each.uncertainty(),
                                (float) each.dropProbability(),
                                each.answers(),
                                each.dropped())
                            .map(String::valueOf)
                            .toList()))
        .toList();
  }
}
