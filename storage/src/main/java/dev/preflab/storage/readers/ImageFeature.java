package dev.preflab.storage.readers;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.BadInputException;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.ObservationBuffer;
import dev.preflab.rl.Rows;
import dev.preflab.rl.Spaces;
import dev.preflab.storage.Pictures;
import dev.preflab.storage.arrays.ArrayFile;
import dev.preflab.storage.arrays.ElementType;
import dev.preflab.storage.arrays.Hdf5File;
import dev.preflab.storage.arrays.Limits;
import dev.preflab.storage.arrays.NumericArray;
import dev.preflab.storage.csv.CsvText;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** One array of images, read a picture at a time into frames of bytes. */
final class ImageFeature implements Observations {
  private final String place;
  private final String group;
  private final Spaces spaces;
  private final ObservationBuffer images;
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
  }

  static ImageFeature read(ArrayFile file, String name, String group, long[] declaredShape) {
    if (file instanceof Hdf5File groups && !Features.holdsImages(file, name)) {
      var feature = new ImageFeature(groups.placeOf(name), group, LongStream.of(declaredShape));
      groups
          .byteStrings(name)
          .forEach(
              bytes -> feature.add(Pictures.decode(feature.place, bytes, feature.spaces.image())));
      return feature;
    }
    NumericArray array = file.array(name);
    var feature = new ImageFeature(array.place(), group, LongStream.of(array.shape()).skip(1));
    Limits.checkMemory(array.place(), (double) array.length() * feature.bytesPerStep());
    array.forEachRow(array.type() == ElementType.UINT8 ? feature::add : feature::addChecked);
    return feature;
  }

  private void addChecked(float[] image) {
    for (float value : image) {
      if (value != ((int) value & 0xFF)) {
        throw new BadInputException(
            "%s, row %d: a pixel is %s; save images as uint8, from 0 to 255"
                .formatted(place, rows, value));
      }
    }
    add(image);
  }

  private void add(float[] image) {
    images.set(rows++, image, 0);
  }

  @Override
  public int rows() {
    return rows;
  }

  @Override
  public Rows slice(int first, int count) {
    return images.keep(IntStream.range(first, first + count).toArray());
  }

  @Override
  public List<Column> columns() {
    return List.of(Column.numbers(group, group, 0));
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
