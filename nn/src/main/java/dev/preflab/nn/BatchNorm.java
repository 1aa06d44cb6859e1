package dev.preflab.nn;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.Stream;

/**
 * A convolution with batch normalisation (Ioffe and Szegedy, 2015) before its activation, as
 * PyTorch defines it. Its published weights are a plain convolution, with the running statistics
 * folded in.
 */
public final class BatchNorm implements Layer {
  private static final double EPSILON = 1e-5;
  private static final double MOMENTUM = 0.1;

  private final Convolution convolution;
  private final Activation activation;
  private final int channels;
  private final Parameter scale;
  private final Parameter shift;
  private final double[] runningMean;
  private final double[] runningVariance;
  private final float[] inverseDeviation;
  private final Matrix output;
  private final Matrix columnSums;

  /** The convolution's own output, standardised in place. */
  private Matrix standard;

  public BatchNorm(ConvolutionWeights start) {
    DenseWeights filters = start.filters();
    convolution =
        new Convolution(
            start.with(new DenseWeights(filters.weights(), filters.bias(), Activation.IDENTITY)));
    activation = filters.activation();
    channels = filters.outputs();
    scale = new Parameter(1, channels);
    shift = new Parameter(1, channels);
    Arrays.fill(scale.values().data(), 0, channels, 1);
    runningMean = new double[channels];
    runningVariance = new double[channels];
    Arrays.fill(runningVariance, 1);
    inverseDeviation = new float[channels];
    output = new Matrix(0, start.outputs());
    columnSums = new Matrix(1, start.outputs());
    standard = output;
  }

  @Override
  public Matrix forward(Matrix input) {
    standard = convolution.forward(input);
    float[] mean = measure();
    float[] values = standard.data();
    float[] results = output.resize(standard.rows()).data();
    float[] scales = scale.values().data();
    float[] shifts = shift.values().data();
    forEachPlace(
        at -> {
          for (int channel = 0; channel < channels; channel++) {
            float value = (values[at + channel] - mean[channel]) * inverseDeviation[channel];
            values[at + channel] = value;
            results[at + channel] = value * scales[channel] + shifts[channel];
          }
        });
    Kernels.BEST.activate(activation, output);
    return output;
  }

  /** Returns each channel's mean in this batch, and notes its deviation. */
  private float[] measure() {
    double[][] moments = means(standard.data(), standard.data());
    double count = (double) standard.rows() * standard.columns() / channels;
    float[] mean = new float[channels];
    for (int channel = 0; channel < channels && count > 0; channel++) {
      mean[channel] = (float) moments[0][channel];
      double variance =
          Math.max(0, moments[1][channel] - moments[0][channel] * moments[0][channel]);
      inverseDeviation[channel] = (float) (1 / Math.sqrt(variance + EPSILON));
      runningMean[channel] += MOMENTUM * (mean[channel] - runningMean[channel]);
      runningVariance[channel] +=
          MOMENTUM * (variance * count / Math.max(1, count - 1) - runningVariance[channel]);
    }
    return mean;
  }

  /** Returns each channel's mean of the values, and of their products with the others. */
  private double[][] means(float[] values, float[] others) {
    double[] sums = new double[channels];
    double[] products = new double[channels];
    forEachPlace(
        at -> {
          for (int channel = 0; channel < channels; channel++) {
            sums[channel] += values[at + channel];
            products[channel] += (double) values[at + channel] * others[at + channel];
          }
        });
    double count = Math.max(1, (double) standard.rows() * standard.columns() / channels);
    Arrays.setAll(sums, channel -> sums[channel] / count);
    Arrays.setAll(products, channel -> products[channel] / count);
    return new double[][] {sums, products};
  }

  @Override
  public void backward(Matrix gradient) {
    Kernels.BEST.backpropagate(activation, output, gradient, columnSums.clear());
    float[] slopes = gradient.data();
    float[] values = standard.data();
    double[][] moments = means(slopes, values);
    double count = (double) standard.rows() * standard.columns() / channels;
    float[] mean = new float[channels];
    float[] along = new float[channels];
    float[] factor = new float[channels];
    for (int channel = 0; channel < channels; channel++) {
      mean[channel] = (float) moments[0][channel];
      along[channel] = (float) moments[1][channel];
      factor[channel] = scale.values().get(0, channel) * inverseDeviation[channel];
      shift.gradient().add(0, channel, (float) (count * moments[0][channel]));
      scale.gradient().add(0, channel, (float) (count * moments[1][channel]));
    }
    forEachPlace(
        at -> {
          for (int channel = 0; channel < channels; channel++) {
            slopes[at + channel] =
                factor[channel]
                    * (slopes[at + channel]
                        - mean[channel]
                        - values[at + channel] * along[channel]);
          }
        });
    convolution.backward(gradient);
  }

  /** Visits where the channels of each place in each image start. */
  private void forEachPlace(IntConsumer visitor) {
    for (int row = 0; row < standard.rows(); row++) {
      for (int at = standard.offset(row), end = at + standard.columns(); at < end; at += channels) {
        visitor.accept(at);
      }
    }
  }

  @Override
  public Matrix inputGradient(Matrix gradient) {
    return convolution.inputGradient(gradient);
  }

  @Override
  public List<Parameter> parameters() {
    return Stream.concat(convolution.parameters().stream(), Stream.of(scale, shift)).toList();
  }

  @Override
  public ConvolutionWeights weights() {
    ConvolutionWeights plain = convolution.weights();
    float[] weights = plain.filters().weights();
    float[] bias = plain.filters().bias();
    for (int channel = 0; channel < channels; channel++) {
      double factor =
          scale.values().get(0, channel) / Math.sqrt(runningVariance[channel] + EPSILON);
      bias[channel] =
          (float)
              ((bias[channel] - runningMean[channel]) * factor + shift.values().get(0, channel));
      for (int i = channel; i < weights.length; i += channels) {
        weights[i] = (float) (weights[i] * factor);
      }
    }
    return plain.with(new DenseWeights(weights, bias, activation));
  }
}
