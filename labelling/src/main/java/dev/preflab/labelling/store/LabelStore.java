package dev.preflab.labelling.store;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.BadInputException;
import dev.preflab.core.Names;
import dev.preflab.preferences.clips.Choice;
import dev.preflab.storage.AtomicFiles;
import dev.preflab.storage.StoredFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The questions and answers of one folder. Answers are only ever appended: the last row about a
 * question stands, and a row without a choice takes an answer back. A write that returns is on
 * disk; one that fails throws {@link StoreException}.
 */
public final class LabelStore implements AutoCloseable {
  public static final String FILE_NAME = "labels.sqlite";
  private static final StoredFormat FORMAT = new StoredFormat("preflab-labels", 1);
  private static final int TOKEN_BYTES = 16;

  private static final String SCHEMA =
      """
      CREATE TABLE server (token TEXT NOT NULL);
      CREATE TABLE episodes (
        key TEXT PRIMARY KEY,
        name TEXT NOT NULL,
        present INTEGER NOT NULL);
      CREATE TABLE questions (
        id INTEGER PRIMARY KEY,
        first_episode TEXT NOT NULL REFERENCES episodes,
        first_start INTEGER NOT NULL,
        first_length INTEGER NOT NULL,
        second_episode TEXT NOT NULL REFERENCES episodes,
        second_start INTEGER NOT NULL,
        second_length INTEGER NOT NULL,
        swapped INTEGER NOT NULL,
        note TEXT NOT NULL,
        repeats INTEGER REFERENCES questions,
        holder TEXT);
      CREATE TABLE answers (
        sequence INTEGER PRIMARY KEY,
        question INTEGER NOT NULL REFERENCES questions,
        rater TEXT NOT NULL,
        choice TEXT CHECK (choice IN ('first', 'second', 'tie', 'skip')),
        time TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ')))
      """;

  private final Database database;
  private final @Nullable FolderLock lock;

  private LabelStore(Database database, @Nullable FolderLock lock) {
    this.database = database;
    this.lock = lock;
  }

  /** Opens or creates a folder's store for the one process that may write to it. */
  public static LabelStore open(Path folder) {
    Path file = folder.resolve(FILE_NAME);
    try {
      Files.createDirectories(folder);
      var lock = new FolderLock(folder);
      try {
        if (!Files.exists(file)) {
          createPrivately(file);
        }
        return new LabelStore(connect(file, true), lock);
      } catch (IOException | RuntimeException e) {
        lock.close();
        throw e;
      }
    } catch (IOException e) {
      throw AtomicFiles.cannotWrite(file, e);
    }
  }

  /** Opens a folder's store to read it, even while a server is writing. */
  public static LabelStore read(Path folder) {
    Path file = folder.resolve(FILE_NAME);
    require(
        Files.isRegularFile(file),
        folder + ": no " + FILE_NAME + " here; name the folder that `label` wrote");
    return new LabelStore(connect(file, false), null);
  }

  /** The file holds the token, so other accounts on the machine may not read it. */
  private static void createPrivately(Path file) throws IOException {
    var permissions =
        Files.getFileAttributeView(Files.createFile(file), PosixFileAttributeView.class);
    if (permissions != null) {
      permissions.setPermissions(PosixFilePermissions.fromString("rw-------"));
    }
  }

  private static Database connect(Path file, boolean mayCreate) {
    Database database = null;
    try {
      database = new Database(file);
      if (mayCreate
          && database.query("SELECT name FROM sqlite_schema", row -> row.getString(1)).isEmpty()) {
        createSchema(database);
      }
      FORMAT.checkVersion(
          file, database.query("PRAGMA user_version", row -> row.getInt(1)).getFirst());
      return database;
    } catch (StoreException | BadInputException e) {
      if (database != null) {
        database.close();
      }
      throw new BadInputException(String.valueOf(e.getMessage()), e);
    }
  }

  private static void createSchema(Database database) {
    byte[] token = new byte[TOKEN_BYTES];
    new SecureRandom().nextBytes(token);
    database.execute("PRAGMA journal_mode = WAL");
    database.transaction(
        () -> {
          Stream.of(SCHEMA.split(";")).forEach(database::execute);
          database.execute("INSERT INTO server VALUES (?)", HexFormat.of().formatHex(token));
          database.execute("PRAGMA user_version = " + FORMAT.version());
        });
  }

  /** Returns the secret that admits raters. It is drawn once, with the store. */
  public String token() {
    return database.query("SELECT token FROM server", row -> row.getString(1)).getFirst();
  }

  /** Adds questions, with the names of their episodes by key. */
  public void add(List<StoredQuestion> questions, Map<String, String> episodeNames) {
    database.transaction(
        () -> {
          episodeNames.forEach(
              (key, name) ->
                  database.execute("INSERT OR IGNORE INTO episodes VALUES (?, ?, 1)", key, name));
          for (StoredQuestion question : questions) {
            database.execute(
                "INSERT INTO questions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL)",
                question.id(),
                question.first().episodeKey(),
                question.first().start(),
                question.first().length(),
                question.second().episodeKey(),
                question.second().start(),
                question.second().length(),
                question.swapped(),
                question.note(),
                question.repeats());
          }
        });
  }

  public void answer(int question, String rater, Choice choice) {
    append(question, rater, Names.kebab(choice.name()));
  }

  public void retract(int question, String rater) {
    append(question, rater, null);
  }

  private void append(int question, String rater, @Nullable String choice) {
    database.transaction(
        () ->
            database.execute(
                "INSERT INTO answers (question, rater, choice) VALUES (?, ?, ?)",
                question,
                rater,
                choice));
  }

  /** Notes who was shown each of these questions, so that they keep it across a restart. */
  public void hold(Map<Integer, String> holders) {
    database.transaction(
        () ->
            holders.forEach(
                (id, rater) ->
                    database.execute("UPDATE questions SET holder = ? WHERE id = ?", rater, id)));
  }

  /** Records what the data now calls each episode, and which ones it no longer holds. */
  public void rename(Function<String, Optional<String>> nameOfKey) {
    database.transaction(
        () -> {
          for (String key : database.query("SELECT key FROM episodes", row -> row.getString(1))) {
            Optional<String> name = nameOfKey.apply(key);
            database.execute(
                "UPDATE episodes SET name = coalesce(?, name), present = ? WHERE key = ?",
                name.orElse(null),
                name.isPresent(),
                key);
          }
        });
  }

  /** Returns, by key, the names of the episodes that the data held when it was last served. */
  public Map<String, String> episodeNames() {
    return map("SELECT key, name FROM episodes WHERE present", row -> row.getString(1));
  }

  /** Returns who was last shown each question. */
  public Map<Integer, String> holders() {
    return map("SELECT id, holder FROM questions WHERE holder IS NOT NULL", row -> row.getInt(1));
  }

  private <K> Map<K, String> map(String sql, Database.RowReader<K> key) {
    return database.query(sql, row -> Map.entry(key.read(row), row.getString(2))).stream()
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  /** Returns every question, in the order of asking. */
  public List<StoredQuestion> questions() {
    return database.query("SELECT * FROM questions ORDER BY id", LabelStore::question);
  }

  /** Returns the answers that stand, in the order in which they were given. */
  public List<StoredAnswer> answers() {
    return database.query(
        """
        SELECT questions.*, rater, choice FROM answers JOIN questions ON id = question
        WHERE choice IS NOT NULL AND sequence IN (SELECT max(sequence) FROM answers GROUP BY question)
        ORDER BY sequence
        """,
        row ->
            new StoredAnswer(
                question(row),
                row.getString("rater"),
                Choice.valueOf(row.getString("choice").toUpperCase(Locale.ROOT))));
  }

  private static StoredQuestion question(ResultSet row) throws SQLException {
    return new StoredQuestion(
        row.getInt("id"),
        clip(row, "first"),
        clip(row, "second"),
        row.getBoolean("swapped"),
        row.getString("note"),
        row.getObject("repeats") == null ? null : row.getInt("repeats"));
  }

  private static StoredClip clip(ResultSet row, String side) throws SQLException {
    return new StoredClip(
        row.getString(side + "_episode"),
        row.getInt(side + "_start"),
        row.getInt(side + "_length"));
  }

  @Override
  public void close() {
    try (lock) {
      database.close();
    }
  }
}
