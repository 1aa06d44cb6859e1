package dev.preflab.storage;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.BadInputException;
import java.nio.file.Files;
import java.nio.file.Path;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A kind of JSON file that carries its name and version, so that later releases can open it. */
public record StoredFormat(String name, int version, Upgrade upgrade) {
  /** Rewrites the content of an older version as the current one has it. */
  @FunctionalInterface
  public interface Upgrade {
    void apply(ObjectNode content, int version);
  }

  /** Describes a format whose older versions need no change. */
  public StoredFormat(String name, int version) {
    this(name, version, (_, _) -> {});
  }

  /** Writes a record or map, whole or not at all. */
  public void write(Path file, Object content, boolean indented) {
    ObjectNode tree = Json.MAPPER.createObjectNode().put("format", name).put("version", version);
    tree.setAll(Json.MAPPER.<ObjectNode>valueToTree(content));
    var writer = indented ? Json.MAPPER.writerWithDefaultPrettyPrinter() : Json.MAPPER.writer();
    AtomicFiles.write(file, temporary -> Files.write(temporary, writer.writeValueAsBytes(tree)));
  }

  /** Reads a file of this kind, and refuses one that is damaged or from a newer release. */
  public <T> T read(Path file, Class<T> type) {
    return convert(file, open(file), type);
  }

  /** Returns a file's content as it was written, in whichever version that was. */
  public ObjectNode open(Path file) {
    JsonNode tree = Json.readObject(file);
    require(tree.path("format").asString("").equals(name), file + ": not a " + name + " file");
    checkVersion(file, tree.path("version").asInt(0));
    return (ObjectNode) tree;
  }

  /** Upgrades what {@link #open} gave, and turns it into a record. */
  public <T> T convert(Path file, ObjectNode tree, Class<T> type) {
    int found = tree.path("version").asInt();
    try {
      if (found < version) {
        upgrade.apply(tree, found);
      }
      return Json.MAPPER.treeToValue(tree, type);
    } catch (JacksonException | ClassCastException e) {
      String cause =
          e instanceof JacksonException json ? json.getOriginalMessage() : "a part is missing";
      throw new BadInputException(file + ": damaged: " + cause, e);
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

  /** Throws if the file is there, is readable, and is from a newer release. */
  public void requireNotNewer(Path file) {
    int found;
    try {
      found = Json.readObject(file).path("version").asInt(1);
    } catch (BadInputException _) {
      return;
    }
    checkVersion(file, Math.max(1, found));
  }
}
