package dev.preflab.session.log;

import static dev.preflab.core.BadInputException.require;
import static java.util.Objects.requireNonNull;

import dev.preflab.preferences.clips.Choice;
import dev.preflab.session.folder.RunFolder;
import dev.preflab.storage.datasets.LabelCsv;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A folder's answers as lines of the label CSV.
 *
 * @param setAside how many answers were left out, because the data no longer holds their episodes
 *     and those names may by now belong to others
 */
public record LabelExport(List<LabelCsv.Line> lines, int setAside) {
  /** Reads a folder's store, which a server may be writing to, and leaves it as it is. */
  public static LabelExport read(Path folder) {
    Path file = folder.resolve(RunFolder.LABELS);
    require(
        Files.isRegularFile(file),
        folder + ": no " + RunFolder.LABELS + " here; name the folder that `label` wrote");
    try (Database database = Database.copyOf(file)) {
      Schema.upgrade(database, file);
      var tables = new Tables(database);
      Map<Long, Tables.EpisodeRow> episodes = tables.episodes();
      Map<Integer, Showing> showings = tables.showings();
      Map<Integer, List<Tables.ClipRow>> clips =
          tables.questions().stream()
              .collect(Collectors.toMap(Tables.QuestionRow::id, Tables.QuestionRow::clips));
      List<Tables.AnswerRow> answers = tables.answers();
      List<LabelCsv.Line> lines = new ArrayList<>();
      for (Tables.AnswerRow answer : answers) {
        Showing showing =
            showings.getOrDefault(answer.question(), new Showing(List.of(0, 1), null, null));
        line(
                showing.arrange(requireNonNull(clips.get(answer.question()))),
                episodes,
                showing.translate((Choice) answer.answer()),
                answer.rater())
            .ifPresent(lines::add);
      }
      return new LabelExport(lines, answers.size() - lines.size());
    } catch (StoreException e) {
      throw e.asBadInput();
    }
  }

  public String csv() {
    var text = new StringWriter();
    try {
      LabelCsv.write(lines, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static Optional<LabelCsv.Line> line(
      List<Tables.ClipRow> clips,
      Map<Long, Tables.EpisodeRow> episodes,
      Choice choice,
      String rater) {
    List<String> names =
        clips.stream()
            .flatMap(
                clip ->
                    clip.steps().isEmpty()
                        ? Stream.of(requireNonNull(episodes.get(clip.episode())))
                            .filter(Tables.EpisodeRow::present)
                            .map(episode -> episode.identity().name())
                        : Stream.of(""))
            .toList();
    Tables.ClipRow first = clips.getFirst();
    Tables.ClipRow second = clips.getLast();
    // Unless both are whole episodes, the shorter clip has run into a termination.
    int length =
        first.length() != second.length() && first.whole() && second.whole()
            ? LabelCsv.Line.WHOLE
            : Math.max(first.length(), second.length());
    return names.size() < clips.size()
        ? Optional.empty()
        : Optional.of(
            new LabelCsv.Line(
                names.getFirst(),
                first.start(),
                names.getLast(),
                second.start(),
                length,
                choice,
                rater,
                first.steps(),
                second.steps()));
  }
}
