package dev.preflab.session.log;

import dev.preflab.core.BadInputException;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Feedback;
import dev.preflab.preferences.loop.Exchange;
import dev.preflab.preferences.loop.Guidance;
import dev.preflab.preferences.loop.Question;
import dev.preflab.rl.Episode;
import dev.preflab.session.folder.RunFolder;
import dev.preflab.session.source.ClipSource;
import dev.preflab.storage.AtomicFiles;
import dev.preflab.storage.datasets.MadeUpSteps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The questions and answers of one folder, for the one process that may write to it. Answers are
 * only ever appended: the last row about a question stands, and an empty one takes an answer back.
 * A write that returns is on disk; one that fails throws {@link StoreException}.
 */
public final class LabelStore implements AutoCloseable {
  private final Path folder;
  private final Database database;
  private final Tables tables;

  /** Opens or creates the store of a folder that the caller holds. */
  public LabelStore(RunFolder held) {
    folder = held.path();
    Path file = folder.resolve(RunFolder.LABELS);
    createPrivately(file);
    try {
      database = new Database(file);
    } catch (StoreException e) {
      throw e.asBadInput();
    }
    tables = new Tables(database);
    try {
      if (database.query("SELECT name FROM sqlite_schema", row -> row.getString(1)).isEmpty()) {
        Schema.create(database);
      }
      Schema.upgrade(database, file);
    } catch (StoreException | BadInputException e) {
      database.close();
      throw new BadInputException(String.valueOf(e.getMessage()), e);
    }
  }

  /** The file holds the token, so other accounts on the machine may not read it. */
  private static void createPrivately(Path file) {
    try {
      var permissions =
          Files.exists(file)
              ? null
              : Files.getFileAttributeView(Files.createFile(file), PosixFileAttributeView.class);
      if (permissions != null) {
        permissions.setPermissions(PosixFilePermissions.fromString("rw-------"));
      }
    } catch (IOException e) {
      throw AtomicFiles.cannotWrite(file, e);
    }
  }

  /** Returns the secret that admits raters. It is drawn once, with the store. */
  public String token() {
    return database.query("SELECT token FROM server", row -> row.getString(1)).getFirst();
  }

  public boolean isEmpty() {
    return tables.questions().isEmpty();
  }

  /**
   * Returns the stored log, whose changes are stored too.
   *
   * @param kind of the open questions that are kept
   * @param stillWanted says of an open question's clip whether it may still be asked about
   * @param given feedback from elsewhere, which is not stored here
   */
  public AnswerLog log(
      ClipSource source,
      int budget,
      Question.Kind kind,
      Predicate<Clip> stillWanted,
      List<Feedback> given) {
    Map<Long, Episode> episodes = new StoredEpisodes(tables, source, folder).find();
    List<Tables.QuestionRow> stored = tables.questions();
    Map<Integer, Question> questions = new LinkedHashMap<>();
    for (Tables.QuestionRow row : stored) {
      List<Clip> clips =
          row.clips().stream()
              .flatMap(
                  clip ->
                      (clip.steps().isEmpty()
                              ? Optional.ofNullable(episodes.get(clip.episode()))
                                  .map(episode -> new Clip(episode, clip.start(), clip.length()))
                              : MadeUpSteps.read(source.spaces(), clip.steps()))
                          .stream())
              .toList();
      if (clips.size() == row.clips().size()) {
        questions.put(row.id(), new Question(row.id(), row.kind(), clips, row.note()));
      }
    }
    List<Tables.AnswerRow> answers = tables.answers();
    List<Exchange> history = new ArrayList<>();
    for (Tables.AnswerRow row : answers) {
      Optional.ofNullable(questions.remove(row.question()))
          .ifPresent(
              question ->
                  history.add(new Exchange(question, row.answer(), row.rater(), row.because())));
    }
    int usable = history.size();
    // The budget may be smaller than it was, and then leaves room for fewer open questions.
    questions.values().stream()
        .filter(
            question ->
                question.kind() == kind
                    && question.clips().stream().allMatch(stillWanted.or(Clip::isMadeUp)))
        .limit(Math.max(0, budget - usable))
        .forEach(question -> history.add(new Exchange(question, null)));
    return new AnswerLog(
        new Writer(source),
        given,
        history,
        stored.isEmpty() ? 0 : stored.getLast().id() + 1,
        answers.size() - usable,
        tables.guidance());
  }

  private final class Writer implements AnswerLog.Store {
    private final ClipSource source;

    Writer(ClipSource source) {
      this.source = source;
    }

    @Override
    public void add(List<Question> questions) {
      database.transaction(() -> questions.forEach(this::add));
    }

    private void add(Question question) {
      tables.add(question);
      for (int i = 0; i < question.clips().size(); i++) {
        Clip clip = question.clips().get(i);
        tables.put(
            clip.isMadeUp()
                ? new Tables.ClipRow(
                    question.id(), i, 0, clip, MadeUpSteps.write(source.spaces(), clip.episode()))
                : new Tables.ClipRow(
                    question.id(), i, tables.episode(source.keep(clip.episode())), clip, ""));
      }
    }

    @Override
    public void answer(Exchange exchange, String rater) {
      database.transaction(
          () ->
              tables.append(
                  exchange.question().id(), rater, exchange.answer(), exchange.because()));
    }

    @Override
    public void guide(Guidance guidance) {
      database.transaction(() -> tables.append(guidance));
    }
  }

  /** Returns how each question was shown, if it was. */
  public Map<Integer, Showing> showings() {
    return tables.showings();
  }

  public void show(Map<Integer, Showing> showings) {
    database.transaction(() -> showings.forEach(tables::show));
  }

  @Override
  public void close() {
    database.close();
  }
}
