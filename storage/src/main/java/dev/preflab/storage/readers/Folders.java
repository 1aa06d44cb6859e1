package dev.preflab.storage.readers;

import dev.preflab.storage.AtomicFiles;
import dev.preflab.storage.Failures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Lists files and names in the order that people expect: episode_2 before episode_10. */
public final class Folders {
  private static final Pattern NUMBER = Pattern.compile("\\d+");

  private Folders() {}

  public static List<Path> list(Path folder) {
    try (Stream<Path> files = Files.list(folder)) {
      return byNumber(files.toList(), Path::toString);
    } catch (IOException e) {
      throw Failures.cannotRead(folder, e);
    }
  }

  /** Removes a folder that preflab made, with all that is in it. */
  public static void delete(Path folder) {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.toList().reversed()) {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw AtomicFiles.cannotWrite(folder, e);
    }
  }

  static <T> List<T> byNumber(List<T> items, Function<T, String> nameOf) {
    if (items.size() < 2) {
      return items;
    }
    return items.stream()
        .map(item -> Map.entry(padded(nameOf.apply(item)), item))
        .sorted(Map.Entry.comparingByKey())
        .map(Map.Entry::getValue)
        .toList();
  }

  private static String padded(String name) {
    return NUMBER
            .matcher(name)
            .replaceAll(
                number -> "0".repeat(Math.max(0, 20 - number.group().length())) + number.group())
        + name;
  }
}
