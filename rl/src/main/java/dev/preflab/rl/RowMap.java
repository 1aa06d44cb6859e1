package dev.preflab.rl;

import java.util.List;
import java.util.stream.IntStream;

/** Turns given rows into wanted ones. Where nothing would change, it copies nothing. */
public final class RowMap {
  private final Pick[] picks;
  private final int givenWidth;
  private final boolean identity;

  public RowMap(List<Pick> picks, int givenWidth) {
    this.picks = picks.toArray(Pick[]::new);
    this.givenWidth = givenWidth;
    identity =
        picks.size() == givenWidth
            && IntStream.range(0, givenWidth)
                .allMatch(i -> picks.get(i).equals(new Pick.Copy(i, 0)));
  }

  static RowMap identity(int width) {
    return new RowMap(
        IntStream.range(0, width).<Pick>mapToObj(i -> new Pick.Copy(i, 0)).toList(), width);
  }

  /** Returns how each wanted value is made. */
  public List<Pick> picks() {
    return List.of(picks);
  }

  /** Maps the first {@code count} of some unpadded rows. */
  public float[] apply(float[] rows, int count) {
    if (identity) {
      return rows;
    }
    float[] mapped = new float[count * picks.length];
    for (int row = 0; row < count; row++) {
      map(rows, row * givenWidth, mapped, row * picks.length);
    }
    return mapped;
  }

  private void map(float[] row, int from, float[] target, int at) {
    for (int i = 0; i < picks.length; i++) {
      target[at + i] = picks[i].of(row, from);
    }
  }

  /** Returns a view, which maps each row when it is read. */
  public Rows view(Rows given) {
    return identity ? given : new View(this, given);
  }

  private record View(RowMap map, Rows given) implements Rows {
    @Override
    public int count() {
      return given.count();
    }

    @Override
    public int width() {
      return map.picks.length;
    }

    @Override
    public void copyRow(int row, float[] target, int at) {
      if (given instanceof Floats(float[] values, int offset, int _, int width)) {
        map.map(values, offset + row * width, target, at);
      } else {
        map.map(given.row(row), 0, target, at);
      }
    }
  }
}
