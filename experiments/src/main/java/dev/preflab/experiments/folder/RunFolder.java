package dev.preflab.experiments.folder;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.BadInputException;
import dev.preflab.core.Settings;
import dev.preflab.experiments.report.Report;
import dev.preflab.storage.AtomicFiles;
import dev.preflab.storage.Evidence;
import dev.preflab.storage.SavedModel;
import dev.preflab.storage.StoredFormat;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The folder of one run, claimed before the work starts so that nothing is overwritten. */
public record RunFolder(Path path) {
  private static final String RESULT = "result.json";
  private static final StoredFormat RESULT_FORMAT = new StoredFormat("preflab-result", 1);
  private static final List<String> OWN_FILES =
      List.of(
          SettingsFile.FILE_NAME,
          SavedModel.FILE_NAME,
          Evidence.FILE_NAME,
          Report.FILE_NAME,
          RESULT,
          "policy.json");

  /**
   * Refuses keys that nothing has read, creates the folder, and stores the settings in it.
   *
   * @param out the user's choice, or null for a new folder under {@code ./runs} named after the run
   */
  public static RunFolder claim(@Nullable Path out, String name, Settings settings) {
    settings.rejectUnknownKeys();
    Path path = out == null ? fresh(name) : out;
    requireUnused(path);
    try {
      Files.createDirectories(path);
      // Of two runs that start together, only one can create this.
      Files.createFile(path.resolve(SettingsFile.FILE_NAME));
    } catch (FileAlreadyExistsException e) {
      throw inUse(path, e.getFile());
    } catch (IOException e) {
      throw AtomicFiles.cannotWrite(path, e);
    }
    SettingsFile.write(path, settings);
    return new RunFolder(path);
  }

  /** Throws if the path is a file, or a folder that another run has written to. */
  public static void requireUnused(Path path) {
    require(!Files.isRegularFile(path), path + " is a file, not a folder");
    for (String file : OWN_FILES) {
      if (Files.exists(path.resolve(file))) {
        throw inUse(path, file);
      }
    }
  }

  private static BadInputException inUse(Path path, String file) {
    return new BadInputException(
        "%s already holds another run (%s); choose another --out".formatted(path, file));
  }

  /** Creates a folder under {@code ./runs} that no other run has. */
  public static Path fresh(String name) {
    String time =
        LocalDateTime.now(ZoneId.systemDefault())
            .format(DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss"));
    String stem = time + "-" + name.replaceAll("[^A-Za-z0-9.-]+", "-");
    for (int attempt = 1; ; attempt++) {
      Path path = Path.of("runs", attempt == 1 ? stem : stem + "-" + attempt);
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

  /** Stores the record that {@code --json} prints. */
  public void saveResult(Object result) {
    RESULT_FORMAT.write(path.resolve(RESULT), result, true);
  }

  public Path report() {
    return path.resolve(Report.FILE_NAME);
  }
}
