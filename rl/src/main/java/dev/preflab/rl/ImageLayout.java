package dev.preflab.rl;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.nn.ImageShape;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Tells images from small matrices, and which of their axes are channels. */
public final class ImageLayout {
  /** Small matrices, such as poses and grids, are flattened; pictures are far larger. */
  public static final int SMALLEST_IMAGE = 1024;

  /** Four stacked colour frames of 640 × 480 fit. */
  private static final int LARGEST_IMAGE = 1 << 22;

  private static final int MOST_CHANNELS = 16;
  private static final int MOST_COLOURS = 4;
  private static final int SHORTEST_SIDE = 8;

  private ImageLayout() {}

  /** Says whether one observation of this shape is taken for an image. */
  public static boolean isImage(long... shape) {
    return shape.length >= 2 && size(shape) >= SMALLEST_IMAGE;
  }

  private static double size(long... shape) {
    return LongStream.of(shape).asDoubleStream().reduce(1, (a, b) -> a * b);
  }

  /** Returns how an image of this shape lies in a row, or throws if that cannot be told. */
  public static ImageShape of(List<Integer> shape) {
    require(
        size(shape.stream().mapToLong(side -> side).toArray()) <= LARGEST_IMAGE,
        "an image of the shape %s is above the limit of %d values; scale it down"
            .formatted(shape, LARGEST_IMAGE));
    List<ImageShape> readings =
        readings(shape.stream().mapToInt(side -> Math.max(1, side)).toArray())
            .filter(
                image ->
                    image.channels() <= MOST_CHANNELS
                        && Math.min(image.height(), image.width())
                            >= Math.max(SHORTEST_SIDE, image.channels() + 1))
            .toList();
    require(
        readings.size() == 1,
        "the channel layout of an image of the shape %s is unknown; use (height, width), (height, width, channels), (channels, height, width) or (frames, height, width, colours), with at most %d channels"
            .formatted(shape, MOST_CHANNELS));
    return readings.getFirst();
  }

  private static Stream<ImageShape> readings(int[] axes) {
    return switch (axes.length) {
      case 2 -> Stream.of(new ImageShape(1, axes[0], axes[1], 1));
      case 3 ->
          Stream.of(
              new ImageShape(1, axes[0], axes[1], axes[2]),
              new ImageShape(axes[0], axes[1], axes[2], 1));
      case 4 ->
          Stream.of(
              axes[3] <= MOST_COLOURS
                  ? new ImageShape(axes[0], axes[1], axes[2], axes[3])
                  : new ImageShape(axes[0] * axes[1], axes[2], axes[3], 1));
      default -> Stream.empty();
    };
  }
}
