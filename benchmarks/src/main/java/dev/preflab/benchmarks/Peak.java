package dev.preflab.benchmarks;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/** The core's limit: fused multiply-adds that read no memory, ten of them in flight. */
final class Peak {
  private static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED;
  private static final int ROUNDS = 10_000;

  private Peak() {}

  static Speed.Work work() {
    float[] values = new float[SPECIES.length()];
    return new Speed.Work(
        () -> spin(values), 2.0 * 10 * ROUNDS * SPECIES.length(), () -> values[0]);
  }

  private static void spin(float[] values) {
    var x = FloatVector.fromArray(SPECIES, values, 0).mul(0);
    var a = x.add(1);
    var b = x.add(2);
    var c = x.add(3);
    var d = x.add(4);
    var e = x.add(5);
    var f = x.add(6);
    var g = x.add(7);
    var h = x.add(8);
    var i = x.add(9);
    var j = x.add(10);
    for (int round = 0; round < ROUNDS; round++) {
      a = x.fma(x, a);
      b = x.fma(x, b);
      c = x.fma(x, c);
      d = x.fma(x, d);
      e = x.fma(x, e);
      f = x.fma(x, f);
      g = x.fma(x, g);
      h = x.fma(x, h);
      i = x.fma(x, i);
      j = x.fma(x, j);
    }
    a.add(b).add(c).add(d).add(e).add(f).add(g).add(h).add(i).add(j).intoArray(values, 0);
  }
}
