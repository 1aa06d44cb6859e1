package dev.preflab.storage.arrays;

import static dev.preflab.core.BadInputException.require;
import static java.util.Objects.requireNonNull;

import dev.preflab.core.BadInputException;
import dev.preflab.storage.Failures;
import dev.preflab.storage.arrays.jhdf.DenseLinks;
import io.jhdf.HdfFile;
import io.jhdf.api.Dataset;
import io.jhdf.api.Group;
import io.jhdf.api.Link;
import io.jhdf.api.Node;
import io.jhdf.api.NodeType;
import io.jhdf.exceptions.HdfException;
import io.jhdf.links.ExternalLink;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.BufferUnderflowException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An HDF5 file, or one group of it. Several threads may read it at once. */
public final class Hdf5File implements ArrayFile {
  /** Groups may link to their own ancestors. */
  private static final int DEEPEST_GROUP = 16;

  private final Path path;

  private final HdfFile file;
  private final Group top;
  private final String prefix;
  private final Map<Long, Optional<Map<String, Long>>> dense = new ConcurrentHashMap<>();

  private Hdf5File(Path path, HdfFile file, Group top, String prefix) {
    this.path = path;

    this.file = file;
    this.top = top;
    this.prefix = prefix;
  }

  /** Opens the file for the length of the job, and turns the library's failures into one line. */
  public static <T> T read(Path path, Function<Hdf5File, T> job) {
    // Given a path, jHDF maps each chunk into memory, which is slow and soon runs out of maps.
    try (var unmapped = Files.newByteChannel(path);
        var file = new HdfFile(unmapped, path.toUri())) {
      return job.apply(new Hdf5File(path, file, file, ""));
    } catch (IOException
        | UncheckedIOException
        | HdfException
        | IndexOutOfBoundsException
        | BufferUnderflowException
        | ArithmeticException
        | IllegalArgumentException e) {
      BadInputException failure = Failures.cannotRead(path, e);
      require(
          !String.valueOf(failure.getMessage())
              .matches(".*(Unrecognized|Unsupported|Unknown).* version.*"),
          path
              + ": it uses a newer HDF5 layout than preflab reads; save it without libver='latest'");
      throw failure;
    }
  }

  /** Returns a view of a group. What it loads is dropped with it, so many can be read in turn. */
  public Hdf5File group(String name) {
    require(node(name) instanceof Group, path + ": it has no group '" + prefix + name + "'");
    return new Hdf5File(
        path, file, (Group) file.getNodeByAddress(address(name)), prefix + name + "/");
  }

  /**
   * Returns where each member of this group is stored, so that {@link Hdf5Writer} can link to it.
   */
  public Map<String, Long> members() {
    Map<String, Long> members = new TreeMap<>();
    children("").forEach(name -> members.put(name, address(name)));
    return members;
  }

  private long address(String name) {
    return requireNonNull(node(name)).getAddress();
  }

  /** Returns this group's attributes, in a form that {@link Hdf5Writer} copies as it is. */
  public Map<String, Object> attributes() {
    return new TreeMap<>(top.getAttributes());
  }

  /** Returns a list of texts; nothing for any other array. */
  public List<String> texts(String name) {
    return node(name) instanceof Dataset dataset
            && !dataset.isEmpty()
            && dataset.getData() instanceof String[] texts
        ? List.of(texts)
        : List.of();
  }

  /** Says whether {@link Hdf5Writer#extend} can add to a copy of this file. */
  public boolean isExtensible() {
    var storage = file.getHdfBackingStorage();
    return storage.getUserBlockSize() == 0
        && storage.getSizeOfOffsets() == Long.BYTES
        && storage.getSizeOfLengths() == Long.BYTES;
  }

  private Optional<Map<String, Long>> denseLinks(Group group) {
    return dense.computeIfAbsent(
        group.getAddress(), address -> DenseLinks.of(file.getHdfBackingStorage(), address));
  }

  private @Nullable Node child(Group group, String name) {
    Optional<Map<String, Long>> links = denseLinks(group);
    return links.isEmpty()
        ? group.getChild(name)
        : links.map(all -> all.get(name)).map(file::getNodeByAddress).orElse(null);
  }

  private @Nullable Node node(String name) {
    Node node = top;
    for (String part : name.isEmpty() ? new String[0] : name.split("/", -1)) {
      node = node instanceof Group group ? child(group, part) : null;
      if (node instanceof ExternalLink) {
        throw new BadInputException(
            path + ": '" + prefix + name + "' is a link to another file, which is not followed");
      }
      node = node instanceof Link link ? link.getTarget() : node;
    }
    return node;
  }

  @Override
  public Path path() {
    return path;
  }

  @Override
  public List<String> children(String group) {
    return node(group) instanceof Group found
        ? denseLinks(found).map(Map::keySet).orElseGet(() -> found.getChildren().keySet()).stream()
            .sorted()
            .toList()
        : List.of();
  }

  @Override
  public boolean has(String name) {
    return node(name) != null;
  }

  @Override
  public List<String> arraysUnder(String name) {
    Node node = node(name);
    if (node != null && node.getType() == NodeType.DATASET) {
      return List.of(name);
    }
    require(
        name.chars().filter(c -> c == '/').count() < DEEPEST_GROUP,
        path + ": its groups are nested too deeply");
    return children(name).stream()
        .flatMap(child -> arraysUnder(name + "/" + child).stream())
        .toList();
  }

  @Override
  public boolean holdsNumbers(String name) {
    return node(name) instanceof Dataset dataset
        && Hdf5Array.typeOf(dataset.getDataType()).isPresent();
  }

  @Override
  public String placeOf(String name) {
    return path + ", array '" + prefix + name + "'";
  }

  @Override
  public Stream<byte[]> byteStrings(String name) {
    if (!(node(name) instanceof Dataset dataset)
        || !(dataset.getData() instanceof Object[] rows)
        || !Stream.of(rows).allMatch(int[].class::isInstance)) {
      throw new BadInputException(placeOf(name) + ": it holds neither pixels nor JPEG pictures");
    }
    return Stream.of(rows)
        .map(int[].class::cast)
        .map(
            values -> {
              byte[] bytes = new byte[values.length];
              for (int i = 0; i < bytes.length; i++) {
                bytes[i] = (byte) values[i];
              }
              return bytes;
            });
  }

  @Override
  public NumericArray array(String name) {
    if (!(node(name) instanceof Dataset dataset)) {
      throw new BadInputException(path + ": it has no array '" + prefix + name + "'");
    }
    String place = placeOf(name);
    ElementType type =
        Hdf5Array.typeOf(dataset.getDataType())
            .orElseThrow(() -> new BadInputException(place + ": it does not hold numbers"));
    return new Hdf5Array(
        place, file.getHdfBackingStorage(), dataset, dataset.getDimensionsAsLong(), type);
  }
}
