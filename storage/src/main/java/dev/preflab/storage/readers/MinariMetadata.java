package dev.preflab.storage.readers;

import dev.preflab.rl.Part;
import dev.preflab.rl.Spaces;
import dev.preflab.storage.Failures;
import dev.preflab.storage.arrays.Limits;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** What a Minari dataset's metadata says of its columns. A dataset can be read without it. */
public final class MinariMetadata {
  public static final String FILE_NAME = "metadata.json";
  public static final String DATA_FILE_NAME = "main_data.hdf5";

  /** The field in which preflab keeps what Minari has no place for, such as names. */
  public static final String OWN_FIELD = "preflab";

  /** Python writes bare Infinity and NaN. */
  public static final JsonMapper PYTHON_JSON =
      JsonMapper.builder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .disable(JsonWriteFeature.WRITE_NAN_AS_STRINGS)
          .build();

  /** A space that is no Dict or Tuple, with the keys that lead to it and its place among all. */
  private record Leaf(List<String> keys, JsonNode space, int place) {}

  private final ObjectNode tree;

  /** By the paths of their arrays. */
  private final Map<String, Leaf> leaves = new HashMap<>();

  /** Reads the metadata beside a file in a dataset's {@code data} folder. */
  public MinariMetadata(Path dataFile) {
    Path file = dataFile.resolveSibling(FILE_NAME);
    try {
      tree =
          Files.exists(file)
              ? PYTHON_JSON.readValue(file, ObjectNode.class)
              : PYTHON_JSON.createObjectNode();
      addSpace(
          "observations",
          List.of(),
          PYTHON_JSON.readTree(tree.path("observation_space").asString("{}")));
      addSpace(
          "actions", List.of(), PYTHON_JSON.readTree(tree.path("action_space").asString("{}")));
    } catch (JacksonException e) {
      throw Failures.cannotRead(file, e);
    }
  }

  public ObjectNode tree() {
    return tree;
  }

  private void addSpace(String path, List<String> keys, JsonNode space) {
    JsonNode parts = space.path("subspaces");
    if (parts.isMissingNode()) {
      leaves.put(path, new Leaf(keys, space, leaves.size()));
    }
    Function<String, List<String>> under =
        key -> Stream.concat(keys.stream(), Stream.of(key)).toList();
    parts
        .properties()
        .forEach(
            part ->
                addSpace(path + "/" + part.getKey(), under.apply(part.getKey()), part.getValue()));
    for (int i = 0; parts.isArray() && i < parts.size(); i++) {
      // Arrow numbers the parts of a tuple with no prefix.
      addSpace(path + (isHdf5() ? "/_index_" : "/") + i, under.apply("_index_" + i), parts.get(i));
    }
  }

  public boolean isHdf5() {
    return tree.path("data_format").asString("hdf5").equals("hdf5");
  }

  /**
   * Returns the declared shape of one step of an array, or no axes. JPEG bytes can look like a
   * vector.
   */
  long[] shape(String path) {
    Leaf leaf = leaves.get(path);
    return leaf == null
        ? new long[0]
        : leaf.space.path("shape").valueStream().mapToLong(size -> size.asLong(0)).toArray();
  }

  /**
   * Gives the columns their declared order, kinds and bounds, and the names that preflab stored.
   */
  Recording describe(Recording recording) {
    return recording.withColumns(
        recording.imageShape().isEmpty()
            ? describe(recording.observations(), "observations", Part.OBSERVATION)
            : recording.observations(),
        describe(recording.actions(), "actions", Part.ACTION));
  }

  private Columns describe(Columns columns, String path, String root) {
    Map<String, List<Column>> stored =
        columns.all().stream()
            .collect(Collectors.groupingBy(Column::group, LinkedHashMap::new, Collectors.toList()));
    List<Column> all = new ArrayList<>();
    leaves.entrySet().stream()
        .filter(leaf -> (leaf.getKey() + "/").startsWith(path + "/"))
        .sorted(Comparator.comparingInt(leaf -> leaf.getValue().place))
        .forEach(
            leaf -> {
              List<Column> group =
                  stored.remove(Part.group(root, Features.keys(leaf.getKey(), path)));
              if (group != null) {
                all.addAll(declare(group, leaf.getValue(), root, tree.path(OWN_FIELD).path(path)));
              }
            });
    stored.values().forEach(all::addAll);
    return new Columns(
        all,
        all.stream()
            .filter(column -> column.aside() == null)
            .sorted(Comparator.comparingInt(Column::position))
            .toList(),
        columns.flat());
  }

  private static List<Column> declare(List<Column> columns, Leaf leaf, String root, JsonNode own) {
    int width = columns.size();
    Optional<Part> part =
        part(leaf).filter(whole -> whole.width() == width && whole.high().size() == width);
    List<String> ownNames = own.valueStream().map(JsonNode::asString).toList();
    boolean choice = part.filter(whole -> whole.kind() == Part.Kind.CHOICE).isPresent();
    if (choice
        && leaf.keys.isEmpty()
        && part.get().categories().equals(Spaces.numbered("", ownNames.size()))
        && !part.get().categories().equals(ownNames)) {
      return List.of(columns.getFirst().holding(Column.Content.CATEGORIES, ownNames));
    }
    List<String> names =
        !choice && leaf.keys.isEmpty() && ownNames.size() == width
            ? ownNames
            : Part.names(root, leaf.keys, width);
    return IntStream.range(0, width)
        .mapToObj(
            i ->
                new Column(
                    names.get(i),
                    Part.group(root, leaf.keys),
                    columns.get(i).position(),
                    leaf.space.has("type") ? Column.Content.NUMBERS : columns.get(i).content(),
                    List.of(),
                    part.map(
                            whole ->
                                new Part(
                                    leaf.keys,
                                    whole.kind(),
                                    whole.low().subList(i, i + 1),
                                    whole.high().subList(i, i + 1)))
                        .orElse(null),
                    columns.get(i).aside(),
                    null))
        .toList();
  }

  private static Optional<Part> part(Leaf leaf) {
    JsonNode space = leaf.space;
    return Optional.ofNullable(
        switch (space.path("type").asString("")) {
          case "Box" ->
              new Part(
                  leaf.keys,
                  space.path("dtype").asString("float").startsWith("float")
                      ? Part.Kind.AMOUNTS
                      : Part.Kind.COUNTS,
                  numbers(space.path("low")).toList(),
                  numbers(space.path("high")).toList());
          case "Discrete" ->
              choices(
                  leaf,
                  space.path("n").asLong(0) > Limits.CATEGORIES
                      ? Part.Kind.COUNTS
                      : Part.Kind.CHOICE,
                  numbers(space.path("n")).toList());
          case "MultiDiscrete" ->
              choices(leaf, Part.Kind.CHOICES, numbers(space.path("nvec")).toList());
          case "MultiBinary" ->
              choices(
                  leaf,
                  Part.Kind.CHOICES,
                  Collections.nCopies(
                      Math.clamp(
                          numbers(space.path("n")).reduce(1.0, (a, b) -> a * b).longValue(),
                          0,
                          Limits.COLUMNS),
                      2.0));
          default -> null;
        });
  }

  private static Part choices(Leaf leaf, Part.Kind kind, List<Double> counts) {
    List<Double> starts = numbers(leaf.space.path("start")).toList();
    List<Double> low =
        starts.size() == counts.size() ? starts : Collections.nCopies(counts.size(), 0.0);
    return new Part(
        leaf.keys,
        kind,
        low,
        IntStream.range(0, low.size()).mapToObj(i -> low.get(i) + counts.get(i) - 1).toList());
  }

  private static Stream<Double> numbers(JsonNode nested) {
    return nested.isNumber()
        ? Stream.of(nested.asDouble())
        : nested.isBoolean()
            ? Stream.of(nested.asBoolean() ? 1.0 : 0.0)
            : nested.valueStream().flatMap(MinariMetadata::numbers);
  }
}
