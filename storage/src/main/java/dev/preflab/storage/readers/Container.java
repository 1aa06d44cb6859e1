package dev.preflab.storage.readers;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.storage.Failures;
import dev.preflab.storage.csv.TextFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** What a file's first bytes say that it is. */
public enum Container {
  TEXT,
  ZIP,
  HDF5,
  PARQUET,
  ARROW;

  private static final String HDF5_MAGIC = "\u0089HDF\r\n\u001a\n";

  /** HDF5 may start after a user block, as in MATLAB's files. */
  private static final int USER_BLOCK = 512;

  /** Throws for what is known to be of no use, and says why. */
  public static Container of(Path file) {
    Container content = ofContent(file);
    try {
      refuse(
          file,
          content != TEXT && TextFiles.isPacked(file),
          "only text is read from gzip; unpack it first");
    } catch (IOException e) {
      throw Failures.cannotRead(file, e);
    }
    return content;
  }

  private static Container ofContent(Path file) {
    String head = head(file);
    refuse(file, head.isEmpty(), "the file is empty");
    refusePointer(file);
    refuse(
        file,
        head.matches("(?s)\u0080[\u0002-\u0005].*"),
        "this is a pickle, which is never loaded; save the arrays with numpy.savez");
    refuse(
        file,
        head.startsWith("\u0093NUMPY"),
        "this is a single NumPy array; save observations and terminals together with numpy.savez");

    refuse(
        file,
        head.startsWith("PK") && head.matches("(?s).*(\\[Content_Types]|_rels/|docProps/|xl/).*"),
        "this is a spreadsheet; save it as CSV");
    if (head.startsWith("PK\u0003\u0004") || head.startsWith("PK\u0005\u0006")) {
      return ZIP;
    }
    if (head.startsWith(HDF5_MAGIC) || head.startsWith(HDF5_MAGIC, USER_BLOCK)) {
      return HDF5;
    }
    refuse(
        file,
        head.matches("(?s)\\s*(\\{|\\[\\s*\\{).*"),
        "this is JSON, not episodes; name the dataset's folder or a CSV file");
    if (head.startsWith("PAR1")) {
      return PARQUET;
    }
    if (head.startsWith("ARROW1\0\0") || head.startsWith("\u00ff\u00ff\u00ff\u00ff")) {
      return ARROW;
    }
    refuse(file, head.contains("\0\0\0\0"), "this is not a CSV, Parquet, npz or HDF5 file");
    return TEXT;
  }

  /**
   * Says whether a file is what Git leaves in place of large data when Git LFS is not installed.
   */
  static boolean isPointer(Path file) {
    return head(file).startsWith("version https://git-lfs");
  }

  static void refusePointer(Path file) {
    refuse(
        file,
        isPointer(file),
        "this is a Git LFS pointer, not the data; run 'git lfs pull' in its repository");
  }

  private static void refuse(Path file, boolean condition, String cause) {
    require(!condition, file + ": " + cause);
  }

  private static String head(Path file) {
    require(
        Files.isRegularFile(file),
        file + (Files.exists(file) ? ": not a regular file" : ": no such file"));
    try (InputStream in = TextFiles.open(file)) {
      return new String(
          in.readNBytes(USER_BLOCK + HDF5_MAGIC.length()), StandardCharsets.ISO_8859_1);
    } catch (IOException e) {
      throw Failures.cannotRead(file, e);
    }
  }
}
