package dev.preflab.storage;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.BadInputException;
import java.nio.file.Files;
import java.nio.file.Path;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A kind of JSON file that carries its name and version, so that later releases can open it. */
public record StoredFormat(String name, int version) {
  /** Writes a record or map, whole or not at all. */
  public void write(Path file, Object content, boolean indented) {
    ObjectNode tree = Json.MAPPER.createObjectNode().put("format", name).put("version", version);
    tree.setAll(Json.MAPPER.<ObjectNode>valueToTree(content));
    var writer = indented ? Json.MAPPER.writerWithDefaultPrettyPrinter() : Json.MAPPER.writer();
    AtomicFiles.write(file, temporary -> Files.write(temporary, writer.writeValueAsBytes(tree)));
  }

  /** Reads a file of this kind, and refuses one that is damaged or from a newer release. */
  public <T> T read(Path file, Class<T> type) {
    JsonNode tree = Json.readObject(file);
    require(tree.path("format").asString("").equals(name), file + ": not a " + name + " file");
    checkVersion(file, tree.path("version").asInt(0));
    try {
      return Json.MAPPER.treeToValue(tree, type);
    } catch (JacksonException e) {
      throw new BadInputException(file + ": damaged: " + e.getOriginalMessage(), e);
    }
  }

  /** Throws unless this release can read that version. */
  public void checkVersion(Path file, int found) {
    require(found >= 1, file + ": damaged: it has no version");
    require(
        found <= version,
        "%s: written by a newer preflab (%s version %d; this one reads up to %d), so upgrade to open it"
            .formatted(file, name, found, version));
  }
}
