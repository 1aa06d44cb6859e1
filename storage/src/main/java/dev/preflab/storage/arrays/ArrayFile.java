package dev.preflab.storage.arrays;

import dev.preflab.core.BadInputException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Named arrays in nested groups, whose paths read {@code group/name}. */
public interface ArrayFile {
  Path path();

  /** Returns the names directly in a group, in sorted order; "" is the top. An array has none. */
  List<String> children(String group);

  /** Says whether an array or a group has this path. */
  boolean has(String name);

  /** Returns an array that must exist and hold numbers. */
  NumericArray array(String name);

  /** Returns the file and an array's name, to start a message. */
  default String placeOf(String name) {
    return path() + ", array '" + name + "'";
  }

  /** Returns the rows of an array of bytes, which may differ in length, as encoded pictures do. */
  default Stream<byte[]> byteStrings(String name) {
    throw new BadInputException(placeOf(name) + ": it holds neither pixels nor JPEG pictures");
  }

  /** Returns the first of these paths that exists. */
  default Optional<String> find(String... names) {
    return Stream.of(names).filter(this::has).findFirst();
  }

  /** Returns the paths of all the arrays under a group, or the path itself if it is an array. */
  List<String> arraysUnder(String name);

  /** Says whether this is an array of numbers, as opposed to text or objects. */
  boolean holdsNumbers(String name);
}
