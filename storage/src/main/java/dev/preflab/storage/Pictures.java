package dev.preflab.storage;

import static dev.preflab.core.BadInputException.require;
import static java.util.Objects.requireNonNull;

import dev.preflab.nn.ImageShape;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageInputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Turns image observations into picture files, and back. */
public final class Pictures {
  private static final int RGB = 3;

  private Pictures() {}

  /** Returns an observation's latest frame as a PNG. Three channels are taken for colours. */
  public static byte[] png(ImageShape shape, float[] observation) {
    var image = new BufferedImage(shape.width(), shape.height(), BufferedImage.TYPE_INT_RGB);
    for (int y = 0; y < shape.height(); y++) {
      for (int x = 0; x < shape.width(); x++) {
        for (int band = 0; band < RGB; band++) {
          int frame = shape.channels() == RGB && shape.frames() == RGB ? band : shape.frames() - 1;
          int colour = shape.colours() == RGB ? band : shape.colours() - 1;
          image.getRaster().setSample(x, y, band, observation[shape.index(frame, y, x) + colour]);
        }
      }
    }
    return png(image);
  }

  /** Returns one grey or colour frame as a PNG with just its channels. */
  public static byte[] losslessPng(ImageShape shape, float[] frame) {
    var image =
        new BufferedImage(
            shape.width(),
            shape.height(),
            shape.channels() == RGB ? BufferedImage.TYPE_INT_RGB : BufferedImage.TYPE_BYTE_GRAY);
    image.getRaster().setPixels(0, 0, shape.width(), shape.height(), frame);
    return png(image);
  }

  private static byte[] png(BufferedImage image) {
    var bytes = new ByteArrayOutputStream();
    try (var out = new MemoryCacheImageOutputStream(bytes)) {
      ImageIO.write(image, "png", out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  /** Decodes a picture file, such as a JPEG, which must have this shape. */
  public static float[] decode(String place, byte[] file, ImageShape shape) {
    try {
      BufferedImage image =
          ImageIO.read(new MemoryCacheImageInputStream(new ByteArrayInputStream(file)));
      require(
          image != null,
          place + ": it holds neither pixels of the declared shape nor JPEG pictures");
      var pixels = requireNonNull(image).getRaster();
      require(
          shape.equals(
              new ImageShape(1, pixels.getHeight(), pixels.getWidth(), pixels.getNumBands())),
          "%s: the frames have mixed sizes: one is %d by %d with %d channels, not %d by %d with %d"
              .formatted(
                  place,
                  pixels.getHeight(),
                  pixels.getWidth(),
                  pixels.getNumBands(),
                  shape.height(),
                  shape.width(),
                  shape.channels()));
      return pixels.getPixels(0, 0, shape.width(), shape.height(), new float[shape.size()]);
    } catch (IOException e) {
      throw Failures.cannotRead(place, e);
    }
  }
}
