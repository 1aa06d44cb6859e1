package dev.preflab.storage.arrays;

import java.util.Collection;
import java.util.List;

/** A file whose groups are only the first parts of its arrays' names. */
interface ListedArrays extends ArrayFile {
  /** Returns the paths of all arrays. */
  Collection<String> names();

  @Override
  default List<String> children(String group) {
    String prefix = group.isEmpty() ? "" : group + "/";
    return names().stream()
        .filter(name -> name.startsWith(prefix))
        .map(name -> name.substring(prefix.length()).replaceFirst("/.*", ""))
        .distinct()
        .sorted()
        .toList();
  }

  @Override
  default boolean has(String name) {
    return !arraysUnder(name).isEmpty();
  }

  @Override
  default List<String> arraysUnder(String name) {
    return names().stream()
        .filter(other -> other.equals(name) || other.startsWith(name + "/"))
        .toList();
  }
}
