package dev.preflab.rl;

import dev.preflab.nn.ImageShape;
import java.util.Arrays;
import java.util.List;

/** Observations that are images, as references to their frames. Values are bytes, 0 to 255. */
final class FrameBuffer implements ObservationBuffer {
  private final ImageShape shape;
  private final int frames;
  private final int frameSize;

  /** How far apart a frame's values lie in a row: 1, unless a stack is on the last axis. */
  private final int spacing;

  private Frame[] stacks;
  private byte[] scratch = new byte[0];

  FrameBuffer(ImageShape shape, int capacity) {
    this.shape = shape;
    spacing = shape.frames() == 1 && shape.colours() != 3 ? shape.colours() : 1;
    frames = shape.frames() * spacing;
    frameSize = shape.size() / frames;
    stacks = new Frame[Math.multiplyExact(frames, capacity)];
  }

  @Override
  public int count() {
    return stacks.length / frames;
  }

  @Override
  public int width() {
    return frames * frameSize;
  }

  private int start(int frame) {
    return spacing == 1 ? frame * frameSize : frame;
  }

  @Override
  public void copyRow(int row, float[] target, int at) {
    for (int frame = 0; frame < frames; frame++) {
      byte[] pixels = stacks[row * frames + frame].pixels();
      int to = at + start(frame);
      if (spacing == 1) {
        // Apart from the general loop, so that it is compiled to vector instructions.
        for (int i = 0; i < pixels.length; i++) {
          target[to + i] = pixels[i] & 0xFF;
        }
      } else {
        for (int i = 0; i < pixels.length; i++) {
          target[to + i * spacing] = pixels[i] & 0xFF;
        }
      }
    }
  }

  @Override
  public Object identity(int row) {
    return List.of(Arrays.copyOfRange(stacks, row * frames, (row + 1) * frames));
  }

  @Override
  public void set(int row, float[] values, int from) {
    if (row >= count()) {
      stacks = Arrays.copyOf(stacks, Math.multiplyExact(frames, 2 * row + 1));
    }
    if (scratch.length == 0) {
      scratch = new byte[frameSize];
    }
    for (int frame = 0; frame < frames; frame++) {
      for (int i = 0, at = from + start(frame); i < frameSize; i++, at += spacing) {
        scratch[i] = (byte) (int) values[at];
      }
      stacks[row * frames + frame] = Frame.of(scratch);
    }
  }

  @Override
  public Rows keep(int... rows) {
    var kept = new FrameBuffer(shape, rows.length);
    for (int i = 0; i < rows.length; i++) {
      System.arraycopy(stacks, rows[i] * frames, kept.stacks, i * frames, frames);
    }
    return kept;
  }
}
