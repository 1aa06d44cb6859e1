package dev.preflab.rl.ppo;

import dev.preflab.nn.DistinctRows;
import dev.preflab.nn.LazyRows;
import dev.preflab.nn.RowSource;
import dev.preflab.nn.Scaling;
import dev.preflab.rl.Rows;
import dev.preflab.rl.Spaces;

/** The distinct observations of an iteration, as the networks take them. */
sealed interface Inputs {
  static Inputs of(Spaces spaces) {
    return spaces.holdsImages()
        ? new Images(new LazyRows())
        : new Vectors(
            new DistinctRows(spaces.observationSize()), new float[spaces.observationSize()]);
  }

  /** Returns the number of a raw observation, adding it if it is new. */
  int add(Rows observations, int row, Scaling scaling);

  RowSource rows();

  void clear();

  /** Scaled once, and kept. */
  record Vectors(DistinctRows distinct, float[] scratch) implements Inputs {
    @Override
    public int add(Rows observations, int row, Scaling scaling) {
      observations.copyRow(row, scratch, 0);
      Policy.prepare(scaling, scratch, 0);
      return distinct.add(scratch, 0);
    }

    @Override
    public RowSource rows() {
      return distinct.matrix();
    }

    @Override
    public void clear() {
      distinct.clear();
    }
  }

  /** Left as bytes until a batch needs them. Scaled pixels are always within the input limit. */
  record Images(LazyRows rows) implements Inputs {
    @Override
    public int add(Rows observations, int row, Scaling scaling) {
      return rows.add(
          observations.identity(row),
          (target, at) -> {
            observations.copyRow(row, target, at);
            for (int i = at, end = at + observations.width(); i < end; i++) {
              target[i] *= Policy.PIXEL_FACTOR;
            }
          });
    }

    @Override
    public void clear() {
      rows.clear();
    }
  }
}
