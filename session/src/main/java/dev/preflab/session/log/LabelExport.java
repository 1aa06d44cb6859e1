package dev.preflab.session.log;

import static dev.preflab.core.BadInputException.require;
import static java.util.Objects.requireNonNull;

import dev.preflab.preferences.loop.Question;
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
import java.util.stream.Collectors;
import java.util.stream.IntStream;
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
      Map<Integer, Tables.QuestionRow> questions =
          tables.questions().stream().collect(Collectors.toMap(Tables.QuestionRow::id, row -> row));
      List<Tables.AnswerRow> answers = tables.answers();
      List<LabelCsv.Line> lines = new ArrayList<>();
      for (Tables.AnswerRow answer : answers) {
        Tables.QuestionRow question = requireNonNull(questions.get(answer.question()));
        Showing showing =
            showings.getOrDefault(
                question.id(),
                new Showing(
                    IntStream.range(0, question.clips().size()).boxed().toList(), null, null));
        List<LabelCsv.Place> places =
            places(showing.arrange(question.clips()), question.kind(), episodes);
        if (places.size() == question.clips().size()) {
          lines.add(
              new LabelCsv.Line(
                  question.id(),
                  question.kind(),
                  places,
                  showing.asShown(answer.answer()),
                  answer.rater(),
                  answer.because()));
        }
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

  /** Leaves out the clips of episodes that are gone. */
  private static List<LabelCsv.Place> places(
      List<Tables.ClipRow> clips, Question.Kind kind, Map<Long, Tables.EpisodeRow> episodes) {
    boolean whole =
        clips.stream().allMatch(Tables.ClipRow::whole)
            && (kind != Question.Kind.PAIRS
                || clips.getFirst().length() != clips.getLast().length());
    // Unless all are whole episodes, a shorter clip has run into a termination.
    int length = whole ? 0 : clips.stream().mapToInt(Tables.ClipRow::length).max().orElseThrow();
    return clips.stream()
        .flatMap(
            clip ->
                (clip.steps().isEmpty()
                        ? Stream.of(requireNonNull(episodes.get(clip.episode())))
                            .filter(Tables.EpisodeRow::present)
                            .map(episode -> episode.identity().name())
                        : Stream.of(""))
                    .map(name -> new LabelCsv.Place(name, clip.start(), length, clip.steps())))
        .toList();
  }
}
