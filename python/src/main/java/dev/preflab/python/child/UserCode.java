package dev.preflab.python.child;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A class or function in a user's file, written {@code FILE.py:NAME}. */
public record UserCode(Path file, String name) {
  /** Says whether the text points to a file, well formed or not. */
  public static boolean isMeant(String text) {
    return text.contains(".py:") || text.endsWith(".py");
  }

  /** Parses the text after a prefix such as {@code py:}, and checks that the file exists. */
  public static UserCode parse(String prefix, String text) {
    int end = text.lastIndexOf(".py:");
    require(
        end > 0 && !text.endsWith(":"),
        "'%s%s' must have the form %sFILE.py:NAME".formatted(prefix, text, prefix));
    Path file = Path.of(text.substring(0, end + ".py".length()));
    require(Files.isRegularFile(file), file + ": no such file");
    return new UserCode(file, text.substring(end + ".py:".length()));
  }

  /** Returns what the file holds now. */
  public byte[] content() {
    return read(file);
  }

  /** Returns what one of the user's files holds now. */
  public static byte[] read(Path file) {
    try {
      return Files.readAllBytes(file);
    } catch (IOException e) {
      throw new BadInputException(file + ": cannot be read", e);
    }
  }
}
