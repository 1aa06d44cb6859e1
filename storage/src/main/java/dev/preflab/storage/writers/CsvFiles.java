package dev.preflab.storage.writers;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Part;
import dev.preflab.rl.Rows;
import dev.preflab.storage.arrays.ArrayContent;
import dev.preflab.storage.arrays.ExactRows;
import dev.preflab.storage.csv.CsvText;
import dev.preflab.storage.datasets.LoadedData;
import dev.preflab.storage.readers.RawEpisode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The tables that preflab writes. Users' text in them cannot run in a spreadsheet. */
final class CsvFiles {
  static final List<String> SCORE_HEADER = List.of("episode", "step", "reward", "uncertainty");
  static final List<String> RANKING_HEADER =
      List.of("rank", "episode", "steps", "return", "uncertainty", "mean_reward");

  private CsvFiles() {}

  static void write(Path file, List<String> header, Consumer<CsvWriter> rows) {
    char separator = file.toString().toLowerCase(Locale.ROOT).endsWith(".tsv") ? '\t' : ',';
    OutputPaths.write(
        file,
        temporary -> {
          try (var csv =
              CsvWriter.builder()
                  .fieldSeparator(separator)
                  .lineDelimiter(LineDelimiter.LF)
                  .build(temporary)) {
            csv.writeRecord(header.stream().map(CsvText::guard).toList());
            rows.accept(csv);
          }
        });
  }

  static void episodes(EpisodeArrays data, Path file) {
    ActionSpace space = data.spaces().actions();
    List<String> header = new ArrayList<>(List.of("episode", "step"));
    header.addAll(data.spaces().observationNames());
    header.addAll(
        space instanceof ActionSpace.Discrete
            ? List.of(Part.ACTION)
            : space.names().stream()
                .map(name -> name.startsWith(Part.ACTION) ? name : Part.ACTION + "_" + name)
                .toList());
    header.addAll(List.of("reward", "terminated", "truncated"));
    write(file, header, csv -> data.episodes().forEach(episode -> steps(csv, data, episode)));
  }

  private static void steps(CsvWriter csv, EpisodeArrays data, RawEpisode episode) {
    String id = CsvText.guard(episode.id());
    float[] rewards = requireNonNull(episode.rewards());
    Rows observations = data.exactObservations(episode.observations());
    Rows actions = data.exactActions(episode.actions());
    for (int t = 0; t < episode.length(); t++) {
      var record = csv.writeRecord().writeField(id).writeField(Integer.toString(t));
      cells(observations, t, data.observationType()).forEach(record::writeField);
      cells(actions, t, data.actionType()).forEach(record::writeField);
      boolean last = t == episode.length() - 1;
      record
          .writeField(Float.toString(rewards[t]))
          .writeField(last && episode.ending().terminated() ? "1" : "0")
          .writeField(last && !episode.ending().terminated() ? "1" : "0")
          .endRecord();
    }
  }

  private static Stream<String> cells(Rows rows, int step, ArrayContent.Type type) {
    float[] row = rows.row(step);
    return IntStream.range(0, row.length)
        .mapToObj(
            i ->
                type == ArrayContent.Type.FLOAT32
                    ? Float.toString(row[i])
                    : CsvText.spell(ExactRows.valueOf(rows, step, i)));
  }

  /** Writes each step under the id and the step number that its file gave it. */
  static void scores(LoadedData data, List<EpisodeScore> scores, Path file) {
    List<RawEpisode> sources =
        data.recordings().stream().flatMap(recording -> recording.episodes().stream()).toList();
    write(
        file,
        SCORE_HEADER,
        csv -> {
          for (int i = 0; i < scores.size(); i++) {
            EpisodeScore score = scores.get(i);
            String id = CsvText.guard(score.id());
            double[] numbers = sources.get(i).stepNumbers();
            for (int t = 0; t < score.rewards().length; t++) {
              double step = numbers == null ? t : numbers[t];
              csv.writeRecord(
                  id,
                  CsvText.spell(step),
                  Float.toString(score.rewards()[t]),
                  Float.toString(score.uncertainties()[t]));
            }
          }
        });
  }

  static void ranking(List<EpisodeScore> bestFirst, Path file) {
    write(
        file,
        RANKING_HEADER,
        csv -> {
          int rank = 0;
          for (EpisodeScore score : bestFirst) {
            csv.writeRecord(
                Integer.toString(++rank),
                CsvText.guard(score.id()),
                Integer.toString(score.rewards().length),
                Float.toString((float) score.learnedReturn()),
                Float.toString((float) score.returnUncertainty()),
                Float.toString((float) (score.learnedReturn() / score.rewards().length)));
          }
        });
  }
}
