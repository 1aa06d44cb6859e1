package dev.preflab.storage.writers;

import dev.preflab.storage.Failures;
import dev.preflab.storage.readers.MinariMetadata;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Tells the files that {@code score} wrote from the user's own. */
final class ScoreMark {
  /**
   * Ends an archive or an HDF5 file, where their readers pass over it. A file that its user has
   * since added to ends otherwise.
   */
  static final String TRAILER = "written by preflab score";

  private static final int LONGEST_MARK = 64;

  private ScoreMark() {}

  /** Says whether replacing this output would lose nothing but an earlier score. */
  static boolean isReplaceable(Path output) {
    if (OutputFormat.of(output) != OutputFormat.MINARI) {
      return !Files.isRegularFile(output) || isMarked(output);
    }
    Path dataFile = MinariFolder.dataFileIn(output);
    if (!Files.exists(dataFile.resolveSibling(MinariMetadata.FILE_NAME))) {
      return !Files.exists(dataFile) || isMarked(dataFile);
    }
    var metadata = new MinariMetadata(dataFile);
    JsonNode own = metadata.tree().path(MinariMetadata.OWN_FIELD);
    long steps = metadata.tree().path("total_steps").asLong(0);
    return (own.has(MinariFolder.SCORED_FROM) && own.path("total_steps").asLong(steps) == steps)
        || (metadata.isHdf5() && Files.exists(dataFile) && isMarked(dataFile));
  }

  private static boolean isMarked(Path file) {
    try (var in = new RandomAccessFile(file.toFile(), "r")) {
      byte[] bytes = new byte[(int) Math.min(LONGEST_MARK, in.length())];
      in.readFully(bytes);
      String head = new String(bytes, StandardCharsets.ISO_8859_1);
      List<String> header = List.of(head.lines().findFirst().orElse("").split("[,\t]", -1));
      in.seek(in.length() - bytes.length);
      in.readFully(bytes);
      return head.isEmpty()
          || header.equals(CsvFiles.SCORE_HEADER)
          || header.equals(CsvFiles.RANKING_HEADER)
          || new String(bytes, StandardCharsets.ISO_8859_1).endsWith(TRAILER);
    } catch (IOException e) {
      throw Failures.cannotRead(file, e);
    }
  }
}
