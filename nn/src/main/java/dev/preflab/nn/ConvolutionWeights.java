package dev.preflab.nn;

import java.util.ArrayList;
import java.util.List;

/**
 * A square convolution without padding. Its output is one frame, with a colour for each filter.
 *
 * @param filters the layer that each patch goes through; a patch is laid out as its image is
 */
public record ConvolutionWeights(ImageShape input, int size, int stride, DenseWeights filters)
    implements LayerWeights {
  /** One layer of a network that has no weights yet. */
  public record Plan(int size, int stride, int filters) {}

  /** Draws the starting weights of a layer. */
  @FunctionalInterface
  public interface Start {
    DenseWeights draw(int inputs, int outputs);
  }

  /**
   * Networks for screens were designed for about this many pixels a side, or at most twice that.
   */
  private static final int SCREEN_SIDE = 64;

  /** For smaller images, which would vanish under a screen's filters. */
  private static final List<Plan> SMALL = List.of(new Plan(4, 4, 16), new Plan(3, 1, 16));

  public ConvolutionWeights {
    if (size < 1
        || stride < 1
        || size > Math.min(input.height(), input.width())
        || filters.inputs() != size * size * input.channels()) {
      throw new IllegalArgumentException("the filters do not fit " + input);
    }
  }

  public static boolean isScreen(ImageShape image) {
    return Math.min(image.height(), image.width()) >= SCREEN_SIDE;
  }

  /**
   * Returns the convolutions for an image. On a large one the first filter and its stride grow, so
   * the later layers keep their size; a layer that no longer fits is left out.
   */
  public static List<ConvolutionWeights> stack(
      ImageShape image, List<Plan> forScreens, Start start) {
    List<ConvolutionWeights> layers = new ArrayList<>();
    ImageShape shape = image;
    for (Plan plan : isScreen(image) ? forScreens : SMALL) {
      int side = Math.min(shape.height(), shape.width());
      int zoom = layers.isEmpty() ? Math.max(1, side / SCREEN_SIDE) : 1;
      int size = zoom * plan.size();
      if (size <= side) {
        layers.add(
            new ConvolutionWeights(
                shape,
                size,
                zoom * plan.stride(),
                start.draw(size * size * shape.channels(), plan.filters())));
        shape = layers.getLast().output();
      }
    }
    return layers;
  }

  public ImageShape output() {
    return new ImageShape(
        1,
        (input.height() - size) / stride + 1,
        (input.width() - size) / stride + 1,
        filters.outputs());
  }

  public ConvolutionWeights with(DenseWeights otherFilters) {
    return new ConvolutionWeights(input, size, stride, otherFilters);
  }

  @Override
  public int inputs() {
    return input.size();
  }

  @Override
  public int outputs() {
    return output().size();
  }

  @Override
  public Layer toLayer() {
    return new Convolution(this);
  }
}
