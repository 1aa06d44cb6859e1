package dev.preflab.storage.writers;

import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.StreamSupport;

/**
 * Minari finds a dataset by its path under a root, which its id must repeat and end with a version.
 */
final class MinariIds {
  private static final String NAMESPACE_MARK = "namespace_metadata.json";

  private MinariIds() {}

  /**
   * Returns the id of a dataset in this folder, which is a copy of the one with the other id, or
   * "".
   */
  static String of(Path folder, String sourceId) {
    Path whole = folder.toAbsolutePath().normalize();
    String id =
        StreamSupport.stream(rootOf(whole, sourceId).relativize(whole).spliterator(), false)
            .map(part -> part.toString().replaceAll("(?U)[^\\w-]", "_"))
            .collect(Collectors.joining("/"));
    return id.matches(".*-v\\d+") ? id : id + "-v0";
  }

  /** Minari's own root, or else the folder above those that are known to be namespaces. */
  private static Path rootOf(Path folder, String sourceId) {
    String configured = System.getenv("MINARI_DATASETS_PATH");
    Path root =
        (configured == null
                ? Path.of(System.getProperty("user.home"), ".minari", "datasets")
                : Path.of(configured))
            .toAbsolutePath()
            .normalize();
    Path parent = requireNonNull(folder.getParent());
    if (parent.startsWith(root)) {
      return root;
    }
    String namespace = sourceId.replaceFirst("/?[^/]*$", "");
    int known =
        namespace.matches("[\\w/-]+") && parent.endsWith(namespace)
            ? Path.of(namespace).getNameCount()
            : 0;
    for (;
        parent.getParent() != null && (known > 0 || Files.exists(parent.resolve(NAMESPACE_MARK)));
        known--) {
      parent = requireNonNull(parent.getParent());
    }
    return parent;
  }
}
