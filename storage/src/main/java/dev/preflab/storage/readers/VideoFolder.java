package dev.preflab.storage.readers;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.rl.Rows;
import dev.preflab.storage.Failures;
import dev.preflab.storage.arrays.Limits;
import dev.preflab.storage.csv.CsvText;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads videos that have no table. Each is an episode, named as its file without the ending. */
public final class VideoFolder {
  private static final Pattern VIDEO =
      Pattern.compile("(?i)([^.~].*)\\.(mp4|m4v|mov|webm|mkv|avi|ogv|mpe?g|m?ts|wmv|flv|gif)");
  private static final int HASHED_BYTES = 1 << 16;

  private VideoFolder() {}

  static boolean isVideo(Path file) {
    return VIDEO.matcher(String.valueOf(file.getFileName())).matches();
  }

  /** All get the commonest frame rate, so that a step lasts as long in each. */
  static Recording read(Path folder, List<Path> files) {
    files.forEach(Container::refusePointer);
    List<VideoLengths.Length> lengths =
        ServiceLoader.load(VideoLengths.class).findFirst().orElseThrow().of(files);
    double fps =
        Collections.max(
                lengths.stream()
                    .collect(
                        Collectors.groupingBy(
                            VideoLengths.Length::fps, TreeMap::new, Collectors.counting()))
                    .entrySet(),
                Map.Entry.comparingByValue())
            .getKey();
    Limits.check(
        folder, (long) (fps * lengths.stream().mapToDouble(VideoLengths.Length::seconds).sum()), 1);
    Map<String, RawEpisode> episodes = new LinkedHashMap<>();
    for (int i = 0; i < files.size(); i++) {
      Path file = files.get(i);
      String id = VIDEO.matcher(String.valueOf(file.getFileName())).replaceFirst("$1");
      int steps = (int) Math.max(1, Math.round(fps * lengths.get(i).seconds()));
      require(
          !episodes.containsKey(id),
          "%s: two videos are named %s; rename one".formatted(folder, CsvText.quote(id)));
      episodes.put(
          id,
          new RawEpisode(
              id,
              marks(fingerprint(file), steps),
              Rows.empty(steps),
              null,
              null,
              Ending.of(false),
              null,
              List.of(new VideoReference("", file, 0, fps))));
    }
    // Stored answers know an episode by its columns, so one that is no input holds the file's hash.
    List<Column> hash =
        List.of(
            Column.of("file_hash", "file_hash", 0, Column.Content.NUMBERS)
                .setAside(NonInputs.EXTRA));
    return new Recording(
        DataKind.VIDEOS,
        folder,
        new Columns(hash, hash, false),
        new Columns(List.of(), List.of(), false),
        List.copyOf(episodes.values()),
        List.of(),
        List.of(),
        new Recording.FrameRate(fps));
  }

  private static Rows marks(UUID fingerprint, int steps) {
    float[] values = new float[steps];
    IntStream.range(0, Math.min(steps, 3))
        .forEach(
            step -> values[step] = fingerprint.getLeastSignificantBits() >>> (20 * step) & 0xFFFFF);
    return Rows.of(1, values);
  }

  /**
   * Hashes a video by its size and its two ends, one of which lists every frame. Stored answers
   * depend on it.
   */
  public static UUID fingerprint(Path video) {
    try (var file = new RandomAccessFile(video.toFile(), "r")) {
      int count = (int) Math.min(HASHED_BYTES, file.length());
      byte[] bytes = ByteBuffer.allocate(Long.BYTES + 2 * count).putLong(file.length()).array();
      file.readFully(bytes, Long.BYTES, count);
      file.seek(file.length() - count);
      file.readFully(bytes, Long.BYTES + count, count);
      return UUID.nameUUIDFromBytes(bytes);
    } catch (IOException e) {
      throw Failures.cannotRead(video, e);
    }
  }
}
