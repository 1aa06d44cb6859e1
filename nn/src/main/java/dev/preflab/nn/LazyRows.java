package dev.preflab.nn;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Distinct rows that are too large to keep as floats, so each is written out when it is needed. */
public final class LazyRows implements RowSource {
  /** Writes one row. */
  @FunctionalInterface
  public interface Writer {
    void write(float[] target, int at);
  }

  private final Map<Object, Integer> numbers = new HashMap<>();
  private final List<Writer> writers = new ArrayList<>();

  /** Returns the number of the row with this key, adding it if it is new. */
  public int add(Object key, Writer writer) {
    return numbers.computeIfAbsent(
        key,
        _ -> {
          writers.add(writer);
          return writers.size() - 1;
        });
  }

  @Override
  public int rows() {
    return writers.size();
  }

  @Override
  public void copyRow(int row, float[] target, int at) {
    writers.get(row).write(target, at);
  }

  public void clear() {
    numbers.clear();
    writers.clear();
  }
}
