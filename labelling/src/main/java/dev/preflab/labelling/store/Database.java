package dev.preflab.labelling.store;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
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
  private final Connection connection;

  /** Opens a file that exists, which may be empty. */
  Database(Path file) {
    this.file = file;
    var config = new SQLiteConfig();
    config.resetOpenMode(SQLiteOpenMode.CREATE);
    config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
    config.enableFullSync(true);
    config.enforceForeignKeys(true);
    config.setBusyTimeout(BUSY_MILLIS);
    try {
      connection = config.createConnection("jdbc:sqlite:" + file.toUri());
    } catch (SQLException e) {
      throw failure("open", e);
    }
  }

  synchronized <T> List<T> query(String sql, RowReader<T> reader) {
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(sql)) {
      List<T> results = new ArrayList<>();
      while (rows.next()) {
        results.add(reader.read(rows));
      }
      return results;
    } catch (SQLException e) {
      throw failure("read", e);
    }
  }

  synchronized void execute(String sql, @Nullable Object... values) {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < values.length; i++) {
        statement.setObject(i + 1, values[i]);
      }
      statement.execute();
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
