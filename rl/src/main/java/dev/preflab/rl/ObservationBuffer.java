package dev.preflab.rl;

import java.util.stream.IntStream;

/** Observations that can be overwritten and added to: floats for vectors, and bytes for images. */
public sealed interface ObservationBuffer extends Rows permits VectorBuffer, FrameBuffer {
  static ObservationBuffer of(Spaces spaces, int capacity) {
    return spaces.holdsImages()
        ? new FrameBuffer(spaces.image(), capacity)
        : new VectorBuffer(spaces.observationSize(), capacity);
  }

  /** Sets a row from {@code values[from]} on, and makes room for it if need be. */
  void set(int row, float[] values, int from);

  /** Returns these rows as they are now; later changes do not reach them. */
  Rows keep(int... rows);

  /** Returns the first rows as they are now. */
  default Rows keepFirst(int count) {
    return keep(IntStream.range(0, count).toArray());
  }
}
