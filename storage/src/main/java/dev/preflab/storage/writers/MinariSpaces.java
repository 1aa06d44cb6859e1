package dev.preflab.storage.writers;

import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Spaces;
import dev.preflab.storage.arrays.ArrayContent;
import dev.preflab.storage.readers.MinariMetadata;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Spaces as Minari's metadata has them. */
final class MinariSpaces {
  private static final JsonMapper JSON = MinariMetadata.PYTHON_JSON;
  private static final int SMALLEST_PICTURE_SIDE = 32;

  private MinariSpaces() {}

  /** Says whether Minari expects picture files here, and not pixels. */
  static boolean holdsPictures(Spaces spaces) {
    List<Integer> shape = spaces.observationShape();
    return (shape.size() == 2 || (shape.size() == 3 && shape.get(2) == 3))
        && Math.min(shape.get(0), shape.get(1)) >= SMALLEST_PICTURE_SIDE;
  }

  static String observations(EpisodeArrays data) {
    List<Integer> shape = data.spaces().observationShape();
    boolean images = data.spaces().holdsImages();
    return box(
        data.observationType(),
        shape,
        filled(shape, images ? (Object) 0 : (Object) Float.NEGATIVE_INFINITY),
        filled(shape, images ? (Object) 255 : (Object) Float.POSITIVE_INFINITY));
  }

  private static Object filled(List<Integer> shape, Object value) {
    return shape.isEmpty()
        ? value
        : Collections.nCopies(shape.getFirst(), filled(shape.subList(1, shape.size()), value));
  }

  static String actions(EpisodeArrays data) {
    ObjectNode node = JSON.createObjectNode().put("dtype", "int64");
    switch (data.spaces().actions()) {
      case ActionSpace.Continuous box when data.actionType() != ArrayContent.Type.INT64 -> {
        return box(data.actionType(), List.of(box.width()), box.low(), box.high());
      }
      case ActionSpace.Continuous box
          when box.dimensions().contains(ActionSpace.Dimension.COUNT) -> {
        return box(data.actionType(), List.of(box.width()), whole(box.low()), whole(box.high()));
      }
      case ActionSpace.Continuous box ->
          node.put("type", "MultiDiscrete")
              .putPOJO("start", whole(box.low()))
              .putPOJO(
                  "nvec",
                  IntStream.range(0, box.width())
                      .mapToObj(i -> (long) (box.high().get(i) - box.low().get(i)) + 1)
                      .toList());
      case ActionSpace.Discrete choices ->
          node.put("type", "Discrete")
              .put("start", choices.start().orElse(0))
              .put("n", choices.names().size());
      case ActionSpace.None _ ->
          throw new IllegalArgumentException("Minari has no space for absent actions");
    }
    return JSON.writeValueAsString(node);
  }

  private static List<Long> whole(List<Float> bounds) {
    return bounds.stream().map(Float::longValue).toList();
  }

  private static String box(ArrayContent.Type type, List<Integer> shape, Object low, Object high) {
    return JSON.writeValueAsString(
        JSON.createObjectNode()
            .put("type", "Box")
            .put("dtype", type.name().toLowerCase(Locale.ROOT))
            .putPOJO("shape", shape)
            .putPOJO("low", low)
            .putPOJO("high", high));
  }
}
