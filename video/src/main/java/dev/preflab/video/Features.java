package dev.preflab.video;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.ShortBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The features of frames under one encoder, from Python or from the cache. A row holds the small
 * frame, and then the encoder's parts.
 */
final class Features implements AutoCloseable {
  final String encoder;
  final Workers workers;
  private final int side;
  private final int[] parts;

  /** Throws if Python cannot decode video, or cannot load the encoder. */
  Features(String encoder, String device, int side) {
    this.encoder = encoder;
    this.side = side;
    workers = new Workers(encoder, device, side);
    parts = workers.open();
  }

  /** Returns the widths of the small frame's one part, or of the encoder's. */
  int[] parts(boolean encoded) {
    return Arrays.copyOfRange(parts, encoded ? 1 : 0, encoded ? parts.length : 1);
  }

  Path of(Stretch stretch) {
    return cached("features", stretch.key(), stretch.arguments());
  }

  /**
   * Gives some frames of an episode, each followed by itself under each disturbance. The other
   * episode lends its background.
   */
  Path disturbed(Stretch own, Stretch other, int count, int seed) {
    return cached(
        "disturbed",
        List.of(own.key(), other.key(), count, seed),
        Map.of(
            "stretches",
            List.of(own.arguments(), other.arguments()),
            "count",
            count,
            "seed",
            seed));
  }

  /** Gives one frame, followed by itself with each cell of a square grid covered. */
  Path covered(Stretch frame) {
    return cached("covered", frame.key(), frame.arguments());
  }

  private Path cached(String call, List<?> key, Map<String, ?> arguments) {
    return Cache.file(
        List.of(call, encoder, side, key),
        file -> Files.write(file, workers.call(call, arguments).data().array()));
  }

  /**
   * Returns a row for each frame in one of those files: of its small frame, or of its encoder's
   * features.
   */
  List<float[]> read(Path file, boolean encoded) {
    ShortBuffer halves =
        ByteBuffer.wrap(Cache.read(file)).order(ByteOrder.LITTLE_ENDIAN).asShortBuffer();
    int whole = IntStream.of(parts).sum();
    List<float[]> rows = new ArrayList<>();
    for (int at = encoded ? parts[0] : 0; at < halves.limit(); at += whole) {
      float[] row = new float[encoded ? whole - parts[0] : parts[0]];
      for (int i = 0; i < row.length; i++) {
        row[i] = Float.float16ToFloat(halves.get(at + i));
      }
      rows.add(row);
    }
    return rows;
  }

  @Override
  public void close() {
    workers.close();
  }
}
