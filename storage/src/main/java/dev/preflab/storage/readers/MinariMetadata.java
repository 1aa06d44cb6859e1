package dev.preflab.storage.readers;

import dev.preflab.rl.ImageLayout;
import dev.preflab.rl.Spaces;
import dev.preflab.storage.Failures;
import dev.preflab.storage.arrays.Limits;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JacksonException;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;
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

  private final ObjectNode tree;
  private final Map<String, JsonNode> spaces = new HashMap<>();

  /** Reads the metadata beside a dataset's HDF5 file. */
  public MinariMetadata(Path dataFile) {
    Path file = dataFile.resolveSibling(FILE_NAME);
    try {
      tree =
          Files.exists(file)
              ? PYTHON_JSON.readValue(file, ObjectNode.class)
              : PYTHON_JSON.createObjectNode();
      addSpace("observations", PYTHON_JSON.readTree(tree.path("observation_space").asString("{}")));
      addSpace("actions", PYTHON_JSON.readTree(tree.path("action_space").asString("{}")));
    } catch (JacksonException e) {
      throw Failures.cannotRead(file, e);
    }
  }

  public ObjectNode tree() {
    return tree;
  }

  private void addSpace(String path, JsonNode space) {
    spaces.put(path, space);
    JsonNode parts = space.path("subspaces");
    parts.properties().forEach(part -> addSpace(path + "/" + part.getKey(), part.getValue()));
    for (int i = 0; parts.isArray() && i < parts.size(); i++) {
      addSpace(path + "/_index_" + i, parts.get(i));
    }
  }

  /** JPEG bytes can look like a vector, so only the declared shape shows them for what they are. */
  boolean isImage(String path) {
    return ImageLayout.isImage(shape(path));
  }

  /** Returns the declared shape of one step of an array, or no axes. */
  long[] shape(String path) {
    return spaces
        .getOrDefault(path, MissingNode.getInstance())
        .path("shape")
        .valueStream()
        .mapToLong(size -> size.asLong(0))
        .toArray();
  }

  /** Marks the columns of discrete spaces as categories, and gives columns their stored names. */
  List<Column> describe(List<Column> columns, String path, String unnamed) {
    Map<String, JsonNode> byGroup = new HashMap<>();
    spaces.forEach(
        (name, space) -> {
          if (name.equals(path) || name.startsWith(path + "/")) {
            byGroup.put(Features.groupOf(name, path, unnamed), space);
          }
        });
    JsonNode names = tree.path(OWN_FIELD).path(path);
    return columns.stream()
        .map(
            column -> {
              JsonNode space = byGroup.getOrDefault(column.group(), MissingNode.getInstance());
              String type = space.path("type").asString("");
              int choices = space.path("start").asInt(0) + space.path("n").asInt(0);
              if (type.equals("Discrete")
                  && space.path("start").asInt(0) >= 0
                  && choices <= Limits.CATEGORIES) {
                return column.holding(
                    Column.Content.CATEGORIES,
                    names.size() == choices && columns.size() == 1
                        ? names.valueStream().map(JsonNode::asString).toList()
                        : Spaces.numbered("", choices));
              }
              String name =
                  names.size() == columns.size()
                      ? names.get(column.position()).asString()
                      : column.name();
              return type.isEmpty()
                  ? column
                  : Column.numbers(name, column.group(), column.position());
            })
        .toList();
  }
}
