package dev.preflab.bench.store;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.BadInputException;
import dev.preflab.session.catalogue.Fingerprint;
import dev.preflab.storage.AtomicFiles;
import dev.preflab.storage.Failures;
import dev.preflab.storage.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A folder of results, one file each. It needs no locks, even between machines: a file appears
 * whole by renaming, and two writers of one key write the same content.
 */
public final class Store {
  private record Entry(Key key, String checksum, JsonNode content) {}

  private final Path root;
  private final Consumer<String> warnings;

  /** Opens a store, which tells {@code warnings} of each damaged file that it finds. */
  public Store(Path root, Consumer<String> warnings) {
    this.root = root;
    this.warnings = warnings;
    createFolder(root);
  }

  /**
   * Returns a stored result. A damaged one is reported, renamed, and counts as missing. One from a
   * newer release is refused.
   */
  public <T> Optional<T> find(Shelf<T> shelf, Key key) {
    Path file = path(shelf, key);
    if (!Files.exists(file)) {
      return Optional.empty();
    }
    try {
      return Optional.of(read(shelf, key, file));
    } catch (BadInputException e) {
      shelf.format().requireNotNewer(file);
      setAside(file, e);
      return Optional.empty();
    }
  }

  /** Says whether any shelf has a file for this key, without reading it. */
  public boolean holds(Key key) {
    return !filesOf(key).isEmpty();
  }

  private List<Path> filesOf(Key key) {
    try (Stream<Path> shelves = Files.list(root)) {
      return shelves.map(shelf -> shelf.resolve(key.fileName())).filter(Files::exists).toList();
    } catch (IOException e) {
      throw Failures.cannotRead(root, e);
    }
  }

  /** Returns the files of these keys, to be carried to another store. */
  public List<StoredFile> pack(Collection<Key> keys) {
    List<StoredFile> parcels = new ArrayList<>();
    for (Key key : keys) {
      for (Path file : filesOf(key)) {
        try {
          String shelf = root.relativize(file).getName(0).toString();
          parcels.add(new StoredFile(shelf, key.fileName(), Files.readAllBytes(file)));
        } catch (IOException e) {
          throw Failures.cannotRead(file, e);
        }
      }
    }
    return parcels;
  }

  /** Takes in another store's files, which are checked like its own when they are read. */
  public void unpack(List<StoredFile> parcels) {
    for (StoredFile parcel : parcels) {
      Path shelf = root.resolve(parcel.shelf());
      createFolder(shelf);
      AtomicFiles.write(shelf.resolve(parcel.name()), path -> Files.write(path, parcel.content()));
    }
  }

  /** Returns a stored result, or computes and stores it. */
  public <T> T obtain(Shelf<T> shelf, Key key, Supplier<T> compute) {
    return find(shelf, key).orElseGet(() -> put(shelf, key, compute.get()));
  }

  /** Stores a result, and returns it. */
  public <T> T put(Shelf<T> shelf, Key key, T result) {
    createFolder(root.resolve(shelf.folder()));
    // As it will be read, so that the checksum sees numbers in one form.
    JsonNode content = Json.MAPPER.readTree(Json.MAPPER.writeValueAsBytes(result));
    shelf.format().write(path(shelf, key), new Entry(key, checksum(content), content), false);
    return result;
  }

  private static <T> T read(Shelf<T> shelf, Key key, Path file) {
    ObjectNode tree = shelf.format().open(file);
    boolean whole = checksum(tree.path("content")).equals(tree.path("checksum").asString(""));
    Entry entry = shelf.format().convert(file, tree, Entry.class);
    require(whole && key.equals(entry.key()), file + ": damaged: it does not match its checksum");
    return Json.MAPPER.treeToValue(entry.content(), shelf.type());
  }

  private void setAside(Path file, BadInputException damage) {
    Path aside = file.resolveSibling(file.getFileName() + ".damaged");
    try {
      Files.move(file, aside, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      // Another shard may have found it first.
      if (Files.exists(file)) {
        throw AtomicFiles.cannotWrite(aside, e);
      }
    }
    warnings.accept(damage.getMessage() + "; it is set aside and will be made again");
  }

  private static String checksum(JsonNode content) {
    return Fingerprint.of(Json.MAPPER.writeValueAsBytes(content));
  }

  private Path path(Shelf<?> shelf, Key key) {
    return root.resolve(shelf.folder()).resolve(key.fileName());
  }

  private static void createFolder(Path folder) {
    try {
      Files.createDirectories(folder);
    } catch (IOException e) {
      throw AtomicFiles.cannotWrite(folder, e);
    }
  }
}
