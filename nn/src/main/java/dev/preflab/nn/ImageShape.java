package dev.preflab.nn;

/**
 * How an image lies in a row: frame after frame, each row by row, with a pixel's colours together.
 * Channels first is one colour in several frames; channels last is one frame of several colours.
 */
public record ImageShape(int frames, int height, int width, int colours) {
  public ImageShape {
    if (frames < 1 || height < 1 || width < 1 || colours < 1) {
      throw new IllegalArgumentException("an image has no empty axis");
    }
  }

  public int channels() {
    return frames * colours;
  }

  public int size() {
    return Math.multiplyExact(channels(), Math.multiplyExact(height, width));
  }

  /** Returns where a pixel's first colour lies. */
  public int index(int frame, int row, int column) {
    return ((frame * height + row) * width + column) * colours;
  }
}
