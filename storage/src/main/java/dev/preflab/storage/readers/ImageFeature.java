package dev.preflab.storage.readers;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.BadInputException;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.ObservationBuffer;
import dev.preflab.rl.Rows;
import dev.preflab.rl.Spaces;
import dev.preflab.storage.Pictures;
import dev.preflab.storage.arrays.ArrayFile;
import dev.preflab.storage.arrays.Limits;
import dev.preflab.storage.arrays.NumericArray;
import dev.preflab.storage.csv.CsvText;
import java.util.List;
import java.util.stream.LongStream;

/** One array of images, read a picture at a time into frames of bytes. */
final class ImageFeature implements Observations {
  private final String place;
  private final String group;
  private final Spaces spaces;
  private final ObservationBuffer images;
  private final float[] image;
  private int filled;
  private int rows;

  private ImageFeature(String place, String group, LongStream shape) {
    this.place = place;
    this.group = group;
    try {
      spaces =
          Spaces.ofImages(
              shape.mapToObj(side -> Math.clamp(side, 0, Integer.MAX_VALUE)).toList(),
              new ActionSpace.None());
    } catch (BadInputException e) {
      throw new BadInputException(place + ": " + e.getMessage(), e);
    }
    images = ObservationBuffer.of(spaces, 0);
    image = new float[spaces.observationSize()];
  }

  static ImageFeature read(
      ArrayFile file, String name, String group, int rowAxes, long[] declaredShape) {
    boolean pixels = Features.holdsImages(file, name, rowAxes);
    var feature =
        new ImageFeature(
            file.placeOf(name),
            group,
            pixels
                ? LongStream.of(file.array(name).shape()).skip(rowAxes)
                : LongStream.of(declaredShape));
    // Arrow keeps the pixels of a picture in one flat list.
    if (pixels
        || (file.holdsNumbers(name)
            && file.array(name).size(rowAxes, Integer.MAX_VALUE) == feature.image.length)) {
      NumericArray array = file.array(name);
      Limits.checkMemory(array.place(), (double) array.size(0, rowAxes) * feature.bytesPerStep());
      array.stream(feature::addPixels);
    } else {
      file.byteStrings(name)
          .forEach(
              bytes -> feature.add(Pictures.decode(feature.place, bytes, feature.spaces.image())));
    }
    return feature;
  }

  private void addPixels(double[] values, int count) {
    for (int i = 0; i < count; i++) {
      if (values[i] != ((int) values[i] & 0xFF)) {
        throw new BadInputException(
            "%s, row %d: a pixel is %s; save images as uint8, from 0 to 255"
                .formatted(place, rows, (float) values[i]));
      }
      image[filled++] = (float) values[i];
      if (filled == image.length) {
        add(image);
        filled = 0;
      }
    }
  }

  private void add(float[] pixels) {
    images.set(rows++, pixels, 0);
  }

  @Override
  public int rows() {
    return rows;
  }

  @Override
  public Rows pick(int... steps) {
    return images.keep(steps);
  }

  @Override
  public Columns columns() {
    return new Columns(
        List.of(Column.of(group, group, 0, Column.Content.NUMBERS)), List.of(), false);
  }

  @Override
  public List<Integer> imageShape() {
    return spaces.observationShape();
  }

  @Override
  public long bytesPerStep() {
    return spaces.bytesPerObservation();
  }

  @Override
  public boolean hasColumnsOf(Observations other) {
    require(
        other.imageShape().isEmpty() || imageShape().equals(other.imageShape()),
        "%s: the frames have mixed sizes, %s here and %s before"
            .formatted(place, imageShape(), other.imageShape()));
    return columns().equals(other.columns());
  }

  @Override
  public List<String> notes() {
    return List.of("the observations are the images in " + CsvText.quote(group));
  }
}
