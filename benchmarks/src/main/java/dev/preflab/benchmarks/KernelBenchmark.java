package dev.preflab.benchmarks;

import dev.preflab.core.Seeds;
import dev.preflab.nn.Activation;
import dev.preflab.nn.Adam;
import dev.preflab.nn.DenseWeights;
import dev.preflab.nn.Matrix;
import dev.preflab.nn.Network;
import dev.preflab.nn.NetworkWeights;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.random.RandomGenerator;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * The kernels at round and awkward sizes. The forks get the options of the JVM that starts them.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 300, timeUnit = TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class KernelBenchmark {
  /** Rows × width. */
  @Param({"64x64", "37x7", "101x50", "255x300"})
  public String size;

  private Matrix input;
  private Matrix square;
  private Matrix result;
  private Network network;
  private Adam adam;

  @Setup
  public void create() {
    int rows = Integer.parseInt(size.substring(0, size.indexOf('x')));
    int width = Integer.parseInt(size.substring(size.indexOf('x') + 1));
    RandomGenerator random = new Seeds(100).random();
    DenseWeights layer = DenseWeights.uniform(width, width, Activation.TANH, random);
    input = Matrix.of(width, DenseWeights.uniform(rows, width, Activation.TANH, random).weights());
    square = Matrix.of(width, layer.weights());
    result = new Matrix(rows, width);
    network =
        new NetworkWeights(
                List.of(layer, layer, DenseWeights.uniform(width, 1, Activation.IDENTITY, random)))
            .toNetwork();
    adam = new Adam(network.parameters(), 1e-8);
  }

  @Benchmark
  public Matrix product() {
    result.addProduct(input, square);
    return result;
  }

  /** Forward, backward and Adam through two tanh layers, pulling the output to 1. */
  @Benchmark
  public Matrix trainingStep() {
    Matrix error = network.forward(input);
    for (int row = 0; row < error.rows(); row++) {
      error.add(row, 0, -1);
    }
    network.backward(error);
    adam.step(1e-4, 0, 1);
    return error;
  }
}
