package dev.preflab.session.log;

import dev.preflab.storage.Failures;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteOpenMode;

/** One SQLite connection whose commits are on disk when they return. */
final class Database implements AutoCloseable {
  private static final int BUSY_MILLIS = 5000;

  @FunctionalInterface
  interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  private final Path file;
  private final SQLiteConnection connection;

  /** Opens a file that exists, which may be empty. */
  Database(Path file) {
    this(file, file.toUri().toString());
  }

  private Database(Path file, String address) {
    this.file = file;
    var config = new SQLiteConfig();
    config.resetOpenMode(SQLiteOpenMode.CREATE);
    config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
    config.enableFullSync(true);
    config.enforceForeignKeys(true);
    config.setBusyTimeout(BUSY_MILLIS);
    try {
      connection = (SQLiteConnection) config.createConnection("jdbc:sqlite:" + address);
    } catch (SQLException e) {
      throw failure("open", e);
    }
  }

  /** Returns a copy in memory of a file, which may be read-only, or in use by a writer. */
  static Database copyOf(Path file) {
    var copy = new Database(file, ":memory:");
    // SQLite can only read beside its write-ahead log in a folder that it may write to.
    boolean writable =
        Files.isWritable(file) && Files.isWritable(file.toAbsolutePath().getParent());
    try (var scratch = writable ? null : new Scratch(file)) {
      int code =
          copy.connection
              .getDatabase()
              .restore("main", (scratch == null ? file : scratch.file()).toString(), null);
      if (code != 0) {
        throw new SQLException(SQLiteErrorCode.getErrorCode(code).message, null, code);
      }
      return copy;
    } catch (SQLException e) {
      copy.close();
      throw copy.failure("read", e);
    } catch (IOException e) {
      copy.close();
      throw Failures.cannotRead(file, e);
    }
  }

  /** A temporary copy of a database and of its log. */
  private static final class Scratch implements Closeable {
    private final Path folder = Files.createTempDirectory("preflab-labels");

    Scratch(Path original) throws IOException {
      for (String ending : List.of("", "-wal")) {
        if (Files.exists(Path.of(original + ending))) {
          Files.write(Path.of(file() + ending), Files.readAllBytes(Path.of(original + ending)));
        }
      }
    }

    Path file() {
      return folder.resolve("copy");
    }

    @Override
    public void close() throws IOException {
      PathUtils.deleteDirectory(folder);
    }
  }

  synchronized <T> List<T> query(String sql, RowReader<T> reader, @Nullable Object... values) {
    try (PreparedStatement statement = connection.prepareStatement(sql);
        ResultSet rows = bound(statement, values).executeQuery()) {
      List<T> results = new ArrayList<>();
      while (rows.next()) {
        results.add(reader.read(rows));
      }
      return results;
    } catch (SQLException e) {
      throw failure("read", e);
    }
  }

  private static PreparedStatement bound(PreparedStatement statement, @Nullable Object... values)
      throws SQLException {
    for (int i = 0; i < values.length; i++) {
      statement.setObject(i + 1, values[i]);
    }
    return statement;
  }

  synchronized void execute(String sql, @Nullable Object... values) {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      bound(statement, values).execute();
    } catch (SQLException e) {
      throw failure("write", e);
    }
  }

  /** Keeps all of the writes or none. */
  synchronized void transaction(Runnable writes) {
    execute("BEGIN IMMEDIATE");
    try {
      writes.run();
      execute("COMMIT");
    } catch (RuntimeException e) {
      try {
        execute("ROLLBACK");
      } catch (StoreException rolledBackAlready) {
        e.addSuppressed(rolledBackAlready);
      }
      throw e;
    }
  }

  private StoreException failure(String verb, SQLException cause) {
    String reason =
        switch (SQLiteErrorCode.getErrorCode(cause.getErrorCode())) {
          case SQLITE_FULL -> "the disk is full";
          case SQLITE_IOERR -> "the disk refused, and may be full";
          case SQLITE_NOTADB, SQLITE_CORRUPT -> "it is damaged, or is not a label store";
          default -> cause.getMessage();
        };
    return new StoreException("cannot " + verb + " " + file + ": " + reason, cause);
  }

  @Override
  public synchronized void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw failure("close", e);
    }
  }
}
