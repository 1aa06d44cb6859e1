package dev.preflab.rl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.preflab.core.BadInputException;
import dev.preflab.nn.ImageShape;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ObservationBufferTest {
  private static Spaces images(String shape) {
    return Spaces.ofImages(
        Stream.of(shape.split("x")).map(Integer::valueOf).toList(), new ActionSpace.None());
  }

  @ParameterizedTest
  @CsvSource({
    "84x84, 1, 1",
    "84x84x4, 1, 4",
    "4x84x84, 4, 1",
    "16x32x3, 1, 3",
    "4x20x20x3, 4, 3",
    "2x3x20x20, 6, 1"
  })
  void picturesComeBackAsTheyWentInAndEqualOnesAreKnown(String shape, int frames, int colours) {
    Spaces spaces = images(shape);
    assertThat(spaces.image())
        .extracting(ImageShape::frames, ImageShape::colours)
        .containsExactly(frames, colours);
    var random = new SplittableRandom(1);
    float[] picture = new float[spaces.observationSize()];
    for (int i = 0; i < picture.length; i++) {
      picture[i] = random.nextInt(256);
    }
    ObservationBuffer buffer = ObservationBuffer.of(spaces, 0);
    buffer.set(0, picture, 0);
    Rows kept = buffer.keepFirst(1);
    buffer.set(0, new float[picture.length], 0);
    buffer.set(1, picture, 0);
    assertThat(kept.row(0)).isEqualTo(picture);
    assertThat(kept.identity(0)).isEqualTo(buffer.identity(1)).isNotEqualTo(buffer.identity(0));
  }

  @ParameterizedTest
  @CsvSource({"2x30x30, 900, 1", "30x30x2, 1, 2"})
  void aFrameThatTwoStacksHoldIsOneObject(String shape, int secondFrame, int spacing) {
    ObservationBuffer buffer = ObservationBuffer.of(images(shape), 2);
    float[] stacks = new float[2 * 1800];
    stacks[secondFrame + 5 * spacing] = 7;
    stacks[1800 + 5 * spacing] = 7;
    buffer.set(0, stacks, 0);
    buffer.set(1, stacks, 1800);
    assertThat(((List<?>) buffer.identity(0)).get(1))
        .isSameAs(((List<?>) buffer.identity(1)).get(0));
  }

  @ParameterizedTest
  @ValueSource(strings = {"32x32x32", "64x3x64", "2x2x2x20x20", "3000x3000"})
  void otherShapesAreRefused(String shape) {
    assertThatThrownBy(() -> images(shape)).isInstanceOf(BadInputException.class);
  }
}
