package dev.preflab.python.gym;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Packs what an environment has drawn. */
public final class Jpeg {
  private Jpeg() {}

  /** Reads the next picture of the buffer, as rows of red, green and blue bytes. */
  public static byte[] of(int height, int width, ByteBuffer pictures) {
    var image = new BufferedImage(width, height, BufferedImage.TYPE_3BYTE_BGR);
    byte[] pixels = new byte[3 * width * height];
    pictures.get(pixels);
    image.getRaster().setDataElements(0, 0, width, height, pixels);
    var bytes = new ByteArrayOutputStream();
    try (var out = new MemoryCacheImageOutputStream(bytes)) {
      ImageIO.write(image, "jpeg", out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }
}
