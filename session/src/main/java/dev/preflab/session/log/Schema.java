package dev.preflab.session.log;

import dev.preflab.storage.StoredFormat;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.stream.Stream;

/** The tables of a label store, and the way to them from each earlier version. */
final class Schema {
  private static final StoredFormat FORMAT = new StoredFormat("preflab-labels", 3);
  private static final int TOKEN_BYTES = 16;

  /**
   * A question's clips are in the order of asking, and {@code shown} lists their positions in the
   * order that raters saw. A clip is part of an episode or, if it was made up, holds its own steps.
   */
  private static final String TABLES =
      """
      CREATE TABLE episodes (
        id INTEGER PRIMARY KEY, key TEXT NOT NULL, name TEXT NOT NULL, columns TEXT NOT NULL,
        present INTEGER NOT NULL);
      CREATE INDEX episodes_by_key ON episodes (key);
      CREATE TABLE questions (
        id INTEGER PRIMARY KEY, kind TEXT NOT NULL, note TEXT NOT NULL,
        shown TEXT, repeats INTEGER REFERENCES questions, holder TEXT);
      CREATE TABLE clips (
        question INTEGER NOT NULL REFERENCES questions, position INTEGER NOT NULL,
        episode INTEGER REFERENCES episodes, start INTEGER NOT NULL, length INTEGER NOT NULL, whole INTEGER NOT NULL, steps TEXT, PRIMARY KEY (question, position));
      CREATE TABLE answers (
        sequence INTEGER PRIMARY KEY, question INTEGER NOT NULL REFERENCES questions,
        rater TEXT NOT NULL, answer TEXT, because TEXT,
        time TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ')));
      """;

  /** Version 1 held pairs only, with their clips and their answers in the order shown. */
  private static final String FROM_VERSION_1 =
      """
      ALTER TABLE episodes RENAME TO old_episodes;
      ALTER TABLE questions RENAME TO old_questions;
      ALTER TABLE answers RENAME TO old_answers;
      """
          + TABLES
          + """
          INSERT INTO episodes SELECT rowid, key, name, '{}', present FROM old_episodes;
          INSERT INTO questions
            SELECT id, 'pairs', note, iif(swapped, '[1,0]', '[0,1]'), repeats, holder
            FROM old_questions ORDER BY id;
          INSERT INTO clips SELECT q.id, swapped, e.id, first_start, first_length, first_length <> second_length, NULL
            FROM old_questions q JOIN episodes e ON key = first_episode;
          INSERT INTO clips SELECT q.id, 1 - swapped, e.id, second_start, second_length, first_length <> second_length, NULL
            FROM old_questions q JOIN episodes e ON key = second_episode;
          INSERT INTO answers SELECT sequence, question, rater,
              CASE WHEN swapped AND choice = 'first' THEN 'second'
                   WHEN swapped AND choice = 'second' THEN 'first' ELSE choice END, NULL, time
            FROM old_answers JOIN old_questions ON id = question;
          DROP TABLE old_answers;
          DROP TABLE old_questions;
          DROP TABLE old_episodes;
          """;

  private static final String FROM_VERSION_2 = "CREATE TABLE guidance (rules TEXT NOT NULL);";

  private Schema() {}

  static void create(Database database) {
    byte[] token = new byte[TOKEN_BYTES];
    new SecureRandom().nextBytes(token);
    database.execute("PRAGMA journal_mode = WAL");
    run(
        database,
        TABLES
            + FROM_VERSION_2
            + "CREATE TABLE server (token TEXT NOT NULL); INSERT INTO server VALUES ('%s');"
                .formatted(HexFormat.of().formatHex(token)));
  }

  /** Brings a store up to this version, whole or not at all, and refuses a newer one. */
  static void upgrade(Database database, Path file) {
    int version = database.query("PRAGMA user_version", row -> row.getInt(1)).getFirst();
    FORMAT.checkVersion(file, version);
    if (version < FORMAT.version()) {
      run(database, (version == 1 ? FROM_VERSION_1 : "") + FROM_VERSION_2);
    }
  }

  private static void run(Database database, String script) {
    database.transaction(
        () ->
            Stream.of((script + "PRAGMA user_version = " + FORMAT.version()).split(";"))
                .forEach(database::execute));
  }
}
