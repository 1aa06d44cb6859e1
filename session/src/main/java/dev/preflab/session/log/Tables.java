package dev.preflab.session.log;

import dev.preflab.core.Names;
import dev.preflab.preferences.clips.Answer;
import dev.preflab.preferences.clips.Choice;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.loop.Guidance;
import dev.preflab.preferences.loop.Question;
import dev.preflab.session.source.Identity;
import dev.preflab.storage.Json;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads and writes the rows of a label store. */
record Tables(Database database) {
  /** An episode; {@code present} says whether the data held it when it was last opened. */
  record EpisodeRow(long id, Identity identity, boolean present) {}

  /**
   * A clip.
   *
   * @param whole whether it is all of its episode
   * @param steps {@link MadeUpSteps} in place of an episode; empty for a recorded clip
   */
  record ClipRow(
      int question,
      int position,
      long episode,
      int start,
      int length,
      boolean whole,
      String steps) {
    ClipRow(int question, int position, long episode, Clip clip, String steps) {
      this(
          question,
          position,
          episode,
          clip.start(),
          clip.length(),
          clip.length() == clip.episode().length(),
          steps);
    }
  }

  record QuestionRow(int id, Question.Kind kind, String note, List<ClipRow> clips) {}

  record AnswerRow(int question, String rater, Answer answer, String because) {}

  Map<Long, EpisodeRow> episodes() {
    return database
        .query(
            "SELECT * FROM episodes",
            row ->
                new EpisodeRow(
                    row.getLong("id"),
                    new Identity(
                        row.getString("key"),
                        row.getString("name"),
                        Json.MAPPER.readerForMapOf(Long.class).readValue(row.getString("columns"))),
                    row.getBoolean("present")))
        .stream()
        .collect(Collectors.toMap(EpisodeRow::id, row -> row));
  }

  /** Returns the id of the episode's row, which is added if it is new. */
  long episode(Identity identity) {
    String find = "SELECT id FROM episodes WHERE key = ?";
    database.execute(
        "INSERT INTO episodes SELECT NULL, ?, ?, ?, 1 WHERE NOT EXISTS (" + find + ")",
        identity.key(),
        identity.name(),
        Json.MAPPER.writeValueAsString(identity.columns()),
        identity.key());
    return database.query(find, row -> row.getLong(1), identity.key()).getFirst();
  }

  void update(EpisodeRow row) {
    Identity identity = row.identity();
    database.execute(
        "UPDATE episodes SET key = ?, name = ?, columns = ?, present = ? WHERE id = ?",
        identity.key(),
        identity.name(),
        Json.MAPPER.writeValueAsString(identity.columns()),
        row.present(),
        row.id());
  }

  /** Returns every question, in the order of asking. */
  List<QuestionRow> questions() {
    Map<Integer, List<ClipRow>> clips =
        database
            .query(
                "SELECT * FROM clips ORDER BY question, position",
                row ->
                    new ClipRow(
                        row.getInt("question"),
                        row.getInt("position"),
                        row.getLong("episode"),
                        row.getInt("start"),
                        row.getInt("length"),
                        row.getBoolean("whole"),
                        Objects.requireNonNullElse(row.getString("steps"), "")))
            .stream()
            .collect(Collectors.groupingBy(ClipRow::question));
    return database.query(
        "SELECT * FROM questions ORDER BY id",
        row ->
            new QuestionRow(
                row.getInt("id"),
                Question.Kind.valueOf(row.getString("kind").toUpperCase(Locale.ROOT)),
                row.getString("note"),
                clips.getOrDefault(row.getInt("id"), List.of())));
  }

  void add(Question question) {
    database.execute(
        "INSERT INTO questions (id, kind, note) VALUES (?, ?, ?)",
        question.id(),
        Names.kebab(question.kind().name()),
        question.note());
  }

  void put(ClipRow clip) {
    database.execute(
        "INSERT OR REPLACE INTO clips VALUES (?, ?, ?, ?, ?, ?, ?)",
        clip.question(),
        clip.position(),
        clip.steps().isEmpty() ? clip.episode() : null,
        clip.start(),
        clip.length(),
        clip.whole(),
        clip.steps().isEmpty() ? null : clip.steps());
  }

  /** Returns the answers that stand, in the order in which they were given. */
  List<AnswerRow> answers() {
    return database.query(
        """
        SELECT * FROM answers WHERE answer IS NOT NULL
          AND sequence IN (SELECT max(sequence) FROM answers GROUP BY question) ORDER BY sequence
        """,
        row ->
            new AnswerRow(
                row.getInt("question"),
                row.getString("rater"),
                answer(row.getString("answer")),
                Objects.requireNonNullElse(row.getString("because"), "")));
  }

  void append(int question, String rater, @Nullable Answer answer, String because) {
    String text =
        switch (answer) {
          case null -> null;
          case Choice choice -> Names.kebab(choice.name());
          case Answer.Ranks(List<Integer> ranks) -> Json.MAPPER.writeValueAsString(ranks);
          case Answer.Score(double value) -> Double.toString(value);
        };
    database.execute(
        "INSERT INTO answers (question, rater, answer, because) VALUES (?, ?, ?, ?)",
        question,
        rater,
        text,
        because);
  }

  private static Answer answer(String text) {
    if (Character.isLetter(text.charAt(0))) {
      return Choice.valueOf(text.toUpperCase(Locale.ROOT));
    }
    return text.startsWith("[")
        ? new Answer.Ranks(integers(text))
        : new Answer.Score(Double.parseDouble(text));
  }

  private static List<Integer> integers(String list) {
    return Json.MAPPER.readerForListOf(Integer.class).readValue(list);
  }

  Map<Integer, Showing> showings() {
    return database
        .query(
            "SELECT * FROM questions WHERE shown IS NOT NULL",
            row ->
                Map.entry(
                    row.getInt("id"),
                    new Showing(
                        integers(row.getString("shown")),
                        row.getObject("repeats") == null ? null : row.getInt("repeats"),
                        row.getString("holder"))))
        .stream()
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  void show(int question, Showing showing) {
    database.execute(
        "UPDATE questions SET shown = ?, repeats = ?, holder = ? WHERE id = ?",
        Json.MAPPER.writeValueAsString(showing.order()),
        showing.repeats(),
        showing.holder(),
        question);
  }

  /** Returns the latest rules for the formula. */
  Guidance guidance() {
    return database
        .query(
            "SELECT rules FROM guidance ORDER BY rowid DESC LIMIT 1",
            row -> Json.MAPPER.readValue(row.getString(1), Guidance.class))
        .stream()
        .findFirst()
        .orElse(Guidance.NONE);
  }

  void append(Guidance guidance) {
    database.execute("INSERT INTO guidance VALUES (?)", Json.MAPPER.writeValueAsString(guidance));
  }
}
