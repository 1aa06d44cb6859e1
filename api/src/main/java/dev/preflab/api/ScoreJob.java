package dev.preflab.api;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.Progress;
import dev.preflab.core.Settings;
import dev.preflab.session.reward.Scorer;
import dev.preflab.storage.SavedModel;
import dev.preflab.storage.datasets.LoadedData;
import dev.preflab.storage.readers.DataKind;
import dev.preflab.storage.writers.EpisodeScore;
import dev.preflab.storage.writers.OutputFormat;
import dev.preflab.storage.writers.ScoreWriter;
import dev.preflab.video.DatasetCopies;
import dev.preflab.video.VideoSettings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The command {@code score}: the learned reward of each step, and the episodes ranked by it. */
final class ScoreJob {
  private static final int SHOWN = 5;

  private ScoreJob() {}

  /**
   * Scores the data. With no path for the ranking, it goes beside the output.
   *
   * @param force whether to replace files that no earlier score wrote
   */
  static ScoreResult run(
      Reward reward,
      List<Path> data,
      Path out,
      @Nullable Path rankingOut,
      boolean force,
      Setup setup) {
    SavedModel saved = reward.saved();
    Progress progress = setup.progress();
    Settings settings = setup.settings();
    OutputFormat format = OutputFormat.of(out);
    Path ranking = rankingOut == null ? rankingBeside(out, format) : rankingOut;
    require(
        OutputFormat.of(ranking) == OutputFormat.CSV,
        ranking + ": the ranking's name must end in .csv or .tsv");
    require(
        !ranking.toAbsolutePath().normalize().equals(out.toAbsolutePath().normalize()),
        "--ranking and --out name the same file");

    ScoreWriter.check(List.of(out, ranking), data, force);
    LoadedData loaded = DataInput.readFor(saved, data, VideoSettings.from(settings), progress);
    boolean ownForm = RobotCopies.suit(loaded, out);
    if (ownForm && format == OutputFormat.MINARI) {
      DatasetCopies.check(out, data, force);
    }
    require(
        loaded.kind() != DataKind.VIDEOS || format == OutputFormat.CSV,
        out + ": videos have no table to copy; write their rewards to a .csv");
    List<EpisodeScore> scores = Scorer.score(saved.model(), loaded.dataset(), progress);
    List<EpisodeScore> bestFirst =
        scores.stream()
            .sorted(Comparator.comparingDouble(EpisodeScore::learnedReturn).reversed())
            .toList();
    List<String> notes = new ArrayList<>(loaded.notes());
    if (ownForm) {
      RobotCopies.write(saved, loaded, scores, null, RobotCopies.repoId(settings), out);
    } else {
      notes.addAll(ScoreWriter.write(loaded, scores, out));
    }
    ScoreWriter.writeRanking(bestFirst, ranking);
    int count = scores.size();
    return new ScoreResult(
        loaded.dataset().steps(),
        count,
        out.toString(),
        ranking.toString(),
        ranked(bestFirst, 0, Math.min(SHOWN, count)),
        ranked(bestFirst, Math.max(SHOWN, count - SHOWN), count),
        notes,
        reward.verdict());
  }

  private static Path rankingBeside(Path out, OutputFormat format) {
    return format == OutputFormat.MINARI
        ? out.resolve("ranking.csv")
        : out.resolveSibling(
            out.getFileName().toString().replaceFirst("\\.[^.]*$", "") + ".ranking.csv");
  }

  private static List<ScoreResult.Ranked> ranked(List<EpisodeScore> bestFirst, int from, int to) {
    return IntStream.range(from, to)
        .mapToObj(
            i -> {
              EpisodeScore score = bestFirst.get(i);
              return new ScoreResult.Ranked(
                  i + 1,
                  score.id(),
                  score.rewards().length,
                  score.learnedReturn(),
                  score.returnUncertainty());
            })
        .toList();
  }
}
