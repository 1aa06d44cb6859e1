package dev.preflab.rl;

import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** The bytes of one picture. Equal frames are one object, however many stacks and clips use it. */
final class Frame {
  private static final Map<Frame, WeakReference<Frame>> IN_USE = new WeakHashMap<>();

  private final byte[] pixels;
  private final int hash;

  private Frame(byte[] pixels) {
    this.pixels = pixels;
    hash = Arrays.hashCode(pixels);
  }

  /** Returns the frame with these bytes, which are copied only if it is new. */
  static Frame of(byte[] pixels) {
    var probe = new Frame(pixels);
    synchronized (IN_USE) {
      WeakReference<Frame> known = IN_USE.get(probe);
      Frame frame = known == null ? null : known.get();
      if (frame == null) {
        frame = new Frame(pixels.clone());
        IN_USE.put(frame, new WeakReference<>(frame));
      }
      return frame;
    }
  }

  byte[] pixels() {
    return pixels;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Frame frame
        && hash == frame.hash
        && Arrays.equals(pixels, frame.pixels);
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
