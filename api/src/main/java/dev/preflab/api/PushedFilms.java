package dev.preflab.api;

import dev.preflab.python.gym.Jpeg;
import dev.preflab.rl.Camera;
import dev.preflab.rl.Episode;
import dev.preflab.rl.Rows;
import dev.preflab.storage.StoredFormat;
import dev.preflab.storage.writers.OutputPaths;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.stream.Stream;

/** The pictures that came with a caller's clips. Those that people get to see are kept on disk. */
final class PushedFilms implements Camera {
  private static final double USUAL_STEPS_PER_SECOND = 20;

  private static final StoredFormat FORMAT = new StoredFormat("preflab-film", 1);

  private record Film(List<byte[]> frames) {}

  private final Path folder;
  private final int capacity;
  private final double stepsPerSecond;
  private final SequencedMap<Long, List<byte[]>> recent = new LinkedHashMap<>();

  PushedFilms(Path run, int capacity, double stepsPerSecond) {
    folder = run.resolve("films");
    this.capacity = capacity;
    this.stepsPerSecond = stepsPerSecond > 0 ? stepsPerSecond : USUAL_STEPS_PER_SECOND;
  }

  /** Takes a clip's RGB frames, and returns the number that a take finds them by. */
  synchronized long keep(Episode clip, int height, int width, byte[] pictures) {
    if (pictures.length == 0) {
      return 0;
    }
    long number = HexFormat.fromHexDigitsToLong(clip.contentHash(), 0, 15);
    var pixels = ByteBuffer.wrap(pictures);
    recent.putLast(
        number,
        Stream.generate(() -> Jpeg.of(height, width, pixels))
            .limit(pictures.length / (3 * height * width))
            .toList());
    if (recent.size() > capacity) {
      recent.pollFirstEntry();
    }
    return number;
  }

  @Override
  public double stepsPerSecond() {
    return stepsPerSecond;
  }

  @Override
  public synchronized List<byte[]> film(Take take, Rows observations, int mostFrames) {
    Path file = folder.resolve(take.seeds().value() + ".json");
    List<byte[]> frames = recent.get(take.seeds().value());
    if (frames == null) {
      return Files.exists(file) ? FORMAT.read(file, Film.class).frames() : List.of();
    }
    OutputPaths.createParent(file);
    FORMAT.write(file, new Film(frames), false);
    return frames;
  }

  @Override
  public void close() {}
}
