package dev.preflab.session.folder;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.BadInputException;
import dev.preflab.core.Settings;
import dev.preflab.storage.AtomicFiles;
import dev.preflab.storage.Evidence;
import dev.preflab.storage.SavedModel;
import dev.preflab.storage.StoredFormat;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The folder of a run, which one process at a time holds. The system lifts the lock when that
 * process dies, and the lock's file stays until a run has finished, which shows that it did not.
 */
public final class RunFolder implements AutoCloseable {
  public static final String LABELS = "labels.sqlite";
  public static final String CHECKPOINT = "checkpoint.json";
  public static final String POLICY = "policy.json";
  public static final String AUDIT = "audit.json";
  public static final String REPORT = "report.html";

  private static final String RESULT = "result.json";
  private static final String LOCK = ".lock";
  private static final StoredFormat RESULT_FORMAT = new StoredFormat("preflab-result", 1);
  private static final List<String> OUTPUTS =
      List.of(
          SettingsFile.FILE_NAME, SavedModel.FILE_NAME, Evidence.FILE_NAME, AUDIT, REPORT, POLICY);
  private static final int LONGEST_NAME = 60;
  private static final int HASH_DIGITS = 8;

  private final Path path;
  private final FileChannel lock;

  private RunFolder(Path path) {
    this.path = path;
    try {
      Files.createDirectories(path);
      lock =
          FileChannel.open(path.resolve(LOCK), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      if (!acquire()) {
        lock.close();
        throw new BadInputException(
            path + ": another preflab is at work in this folder; stop it, or choose another --out");
      }
    } catch (IOException e) {
      throw AtomicFiles.cannotWrite(path, e);
    }
  }

  private boolean acquire() throws IOException {
    try {
      return lock.tryLock() != null;
    } catch (OverlappingFileLockException _) {
      return false;
    }
  }

  /**
   * Takes a folder that is new, or whose run never finished, and stores the settings in it.
   *
   * @param out the user's choice, or null for a new folder under {@code ./runs} named after the run
   */
  public static RunFolder claim(@Nullable Path out, String name, Settings settings) {
    Path path = out == null ? fresh(name) : out;
    requireWithout(path, List.of(RESULT, LABELS, CHECKPOINT));
    if (!Files.exists(path.resolve(LOCK))) {
      requireWithout(path, OUTPUTS);
    }
    var folder = new RunFolder(path);
    try {
      OUTPUTS.forEach(file -> delete(path.resolve(file)));
      SettingsFile.write(path, settings);
    } catch (BadInputException e) {
      folder.close();
      throw e;
    }
    return folder;
  }

  /**
   * Takes a folder that is opened again and again, and refuses that of another command.
   *
   * @param mark a key that only this command stores
   */
  public static RunFolder reopen(Path path, String mark) {
    boolean onlyLabels =
        Files.exists(path.resolve(LABELS)) && !Files.exists(path.resolve(SettingsFile.FILE_NAME));
    if (!onlyLabels && storedKeys(path, mark).isEmpty()) {
      requireWithout(path, Stream.concat(OUTPUTS.stream(), Stream.of(RESULT)).toList());
    }
    SavedModel.requireNotNewer(path);
    return new RunFolder(path);
  }

  /** Returns the settings that a folder remembers, if the command with this mark wrote them. */
  public static Map<String, String> storedKeys(Path path, String mark) {
    Path file = path.resolve(SettingsFile.FILE_NAME);
    Map<String, String> keys = Files.exists(file) ? SettingsFile.read(file) : Map.of();
    return keys.containsKey(mark) ? keys : Map.of();
  }

  private static void requireWithout(Path path, List<String> files) {
    require(!Files.isRegularFile(path), path + " is a file, not a folder");
    for (String file : files) {
      require(
          !Files.exists(path.resolve(file)),
          "%s already holds another run (%s); choose another --out".formatted(path, file));
    }
  }

  /** Creates a folder under {@code ./runs} that no other run has. */
  public static Path fresh(String name) {
    String time =
        LocalDateTime.now(ZoneId.systemDefault())
            .format(DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss"));
    for (int attempt = 1; ; attempt++) {
      Path path = Path.of("runs", time + "-" + plain(name) + (attempt == 1 ? "" : "-" + attempt));
      try {
        Files.createDirectories(Path.of("runs"));
        return Files.createDirectory(path);
      } catch (IOException e) {
        if (!Files.exists(path)) {
          throw AtomicFiles.cannotWrite(path, e);
        }
      }
    }
  }

  /**
   * Returns the folder under {@code ./runs} that the same command on the same thing finds again.
   */
  public static Path standard(String command, String name, String identity) {
    String hash = UUID.nameUUIDFromBytes(identity.getBytes(StandardCharsets.UTF_8)).toString();
    return Path.of(
        "runs", "%s-%s-%s".formatted(command, plain(name), hash.substring(0, HASH_DIGITS)));
  }

  private static String plain(String name) {
    String plain = name.replaceAll("[^A-Za-z0-9.-]+", "-");
    return plain.substring(0, Math.min(plain.length(), LONGEST_NAME));
  }

  public static void delete(Path file) {
    try {
      Files.deleteIfExists(file);
    } catch (IOException e) {
      throw AtomicFiles.cannotWrite(file, e);
    }
  }

  /** Stores the record that {@code --json} prints, which marks the run as finished. */
  public <T> T finish(T result) {
    RESULT_FORMAT.write(path.resolve(RESULT), result, true);
    if (!Files.exists(path.resolve(LABELS))) {
      delete(path.resolve(LOCK));
    }
    return result;
  }

  public Path path() {
    return path;
  }

  public Path report() {
    return path.resolve(REPORT);
  }

  @Override
  public void close() {
    try {
      lock.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
