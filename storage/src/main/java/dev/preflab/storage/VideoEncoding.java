package dev.preflab.storage;

import java.util.List;

/**
 * How frames become a reward's {@link dev.preflab.rl.VideoColumns}, so that other videos get the
 * same.
 *
 * @param encoder its name, or "" for small frames alone
 * @param side of the square that a frame is scaled to
 * @param rate of the frames that are encoded, in a second
 */
public record VideoEncoding(String encoder, int side, double rate, List<Block> blocks) {
  /** What is changed in a frame to see whether a reward minds. */
  public enum Disturbance {
    BACKGROUND,
    LIGHTING,
    CAMERA
  }

  /**
   * The columns of one camera's small frames or encoded ones. Its arrays are {@link PackedRows}.
   *
   * @param mean of a frame's features
   * @param basis for each feature, what it adds to each column
   * @param shifts for each disturbance, what it added to the columns of some frames
   */
  public record Block(
      String camera,
      boolean encoded,
      int columns,
      byte[] mean,
      byte[] basis,
      List<byte[]> shifts) {}
}
