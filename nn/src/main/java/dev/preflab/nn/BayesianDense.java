package dev.preflab.nn;

import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/**
 * A dense layer with an independent Gaussian over each weight and bias, trained by Bayes by
 * Backprop (Blundell et al., 2015). A step is {@link #sample}, any number of forward and backward
 * passes, and {@link #finishGradient}. The prior is the standard normal.
 */
public final class BayesianDense implements Layer {
  /** The posterior over one array: weight = mean + softplus(rho) × noise. */
  private record Posterior(Parameter drawn, Parameter mean, Parameter rho, Matrix noise) {}

  private final Dense dense;
  private final Posterior[] posteriors;

  public BayesianDense(DenseWeights means, double deviation) {
    dense = new Dense(means);
    posteriors =
        dense.parameters().stream()
            .map(drawn -> posterior(drawn, deviation))
            .toArray(Posterior[]::new);
  }

  private static Posterior posterior(Parameter drawn, double deviation) {
    int rows = drawn.values().rows();
    int columns = drawn.values().columns();
    var posterior =
        new Posterior(
            drawn,
            new Parameter(rows, columns),
            new Parameter(rows, columns),
            new Matrix(rows, columns));
    float[] rho = new float[rows * columns];
    Arrays.fill(rho, (float) Math.log(Math.expm1(deviation)));
    posterior.mean().values().setAll(drawn.values().toArray());
    posterior.rho().values().setAll(rho);
    return posterior;
  }

  /** Draws the weights that the following passes use. */
  public void sample(RandomGenerator random) {
    for (Posterior p : posteriors) {
      for (int row = 0; row < p.noise().rows(); row++) {
        for (int column = 0; column < p.noise().columns(); column++) {
          float noise = (float) random.nextGaussian();
          float deviation = (float) Math.log1p(Math.exp(p.rho().values().get(row, column)));
          p.noise().set(row, column, noise);
          p.drawn()
              .values()
              .set(row, column, p.mean().values().get(row, column) + deviation * noise);
        }
      }
    }
  }

  /**
   * Passes the drawn weights' gradient on to the means and deviations, and adds that of the KL
   * term.
   *
   * @return the KL divergence of the posterior from the prior, before weighting
   */
  public double finishGradient(double klWeight) {
    double kl = 0;
    for (Posterior p : posteriors) {
      for (int row = 0; row < p.noise().rows(); row++) {
        for (int column = 0; column < p.noise().columns(); column++) {
          double mean = p.mean().values().get(row, column);
          double exp = Math.exp(p.rho().values().get(row, column));
          double deviation = Math.log1p(exp);
          double drawn = p.drawn().gradient().get(row, column);
          double byDeviation =
              drawn * p.noise().get(row, column) + klWeight * (deviation - 1 / deviation);
          p.mean().gradient().add(row, column, (float) (drawn + klWeight * mean));
          p.rho().gradient().add(row, column, (float) (byDeviation * exp / (1 + exp)));
          kl += (deviation * deviation + mean * mean - 1) / 2 - Math.log(deviation);
        }
      }
      p.drawn().gradient().clear();
    }
    return kl;
  }

  @Override
  public Matrix forward(Matrix input) {
    return dense.forward(input);
  }

  @Override
  public void backward(Matrix gradient) {
    dense.backward(gradient);
  }

  @Override
  public Matrix inputGradient(Matrix gradient) {
    return dense.inputGradient(gradient);
  }

  @Override
  public List<Parameter> parameters() {
    return Stream.of(posteriors).flatMap(p -> Stream.of(p.mean(), p.rho())).toList();
  }

  @Override
  public LayerWeights weights() {
    return dense.weights();
  }
}
