package dev.preflab.storage;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.BadInputException;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.rl.Episode;
import dev.preflab.rl.ObservationBuffer;
import dev.preflab.rl.Rows;
import dev.preflab.rl.Spaces;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.stream.IntStream;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/** Steps as the bytes that stored files hold: little-endian floats, or deflated pixels. */
public final class PackedRows {
  private PackedRows() {}

  public static byte[] packFloats(Rows rows, int first, int count) {
    var bytes =
        ByteBuffer.allocate(Float.BYTES * rows.width() * count).order(ByteOrder.LITTLE_ENDIAN);
    var floats = bytes.asFloatBuffer();
    IntStream.range(first, first + count).forEach(row -> floats.put(rows.row(row)));
    return bytes.array();
  }

  public static float[] unpackFloats(byte[] bytes) {
    float[] values = new float[bytes.length / Float.BYTES];
    ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer().get(values);
    return values;
  }

  public static byte[] packObservations(Spaces spaces, Clip clip) {
    Rows rows = clip.episode().observations();
    if (!spaces.holdsImages()) {
      return packFloats(rows, clip.start(), clip.length());
    }
    var bytes = new ByteArrayOutputStream();
    float[] image = new float[rows.width()];
    byte[] pixels = new byte[image.length];
    try (var deflater = new Deflater(Deflater.BEST_SPEED);
        var out = new DeflaterOutputStream(bytes, deflater)) {
      for (int step = clip.start(); step < clip.end(); step++) {
        rows.copyRow(step, image, 0);
        for (int i = 0; i < pixels.length; i++) {
          pixels[i] = (byte) (int) image[i];
        }
        out.write(pixels);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  public static Rows unpackObservations(Spaces spaces, byte[] bytes, int count) {
    if (!spaces.holdsImages()) {
      return Rows.of(spaces.observationSize(), unpackFloats(bytes));
    }
    ObservationBuffer images = ObservationBuffer.of(spaces, count);
    float[] image = new float[images.width()];
    try (var in = new InflaterInputStream(new ByteArrayInputStream(bytes))) {
      for (int step = 0; step < count; step++) {
        byte[] pixels = in.readNBytes(image.length);
        require(pixels.length == image.length, "a stored clip is damaged: it lacks pictures");
        for (int i = 0; i < image.length; i++) {
          image[i] = pixels[i] & 0xFF;
        }
        images.set(step, image, 0);
      }
    } catch (IOException e) {
      throw new BadInputException("a stored clip is damaged: " + e.getMessage(), e);
    }
    return images;
  }

  /**
   * Returns the observation and the action of the step before a clip; nothing for pictures, or at
   * an episode's start.
   */
  public static byte[] packStepBefore(Spaces spaces, Clip clip) {
    Episode earlier = clip.start() == 0 ? clip.episode().before() : clip.episode();
    if (spaces.holdsImages() || (clip.start() == 0 && earlier.equals(clip.episode()))) {
      return new byte[0];
    }
    float[] step = new float[spaces.observationSize() + spaces.actions().width()];
    earlier.observations().copyRow(Math.max(0, clip.start() - 1), step, 0);
    earlier.actions().copyRow(Math.max(0, clip.start() - 1), step, spaces.observationSize());
    return packFloats(Rows.of(step.length, step), 0, 1);
  }

  public static @Nullable Episode unpackStepBefore(Spaces spaces, byte[] bytes) {
    float[] step = unpackFloats(bytes);
    int size = spaces.observationSize();
    return step.length == 0
        ? null
        : new Episode(
            new Rows.Floats(step, 0, 1, size),
            new Rows.Floats(step, size, 1, spaces.actions().width()));
  }
}
