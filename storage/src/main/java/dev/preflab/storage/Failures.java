package dev.preflab.storage;

import dev.preflab.core.BadInputException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/** Turns what libraries throw at a bad file into one line. */
public final class Failures {
  private Failures() {}

  public static BadInputException cannotRead(Object place, Exception failure) {
    Throwable cause = failure;
    while (cause.getCause() != null) {
      if (cause instanceof BadInputException known) {
        return known;
      }
      cause = cause.getCause();
    }
    return switch (cause) {
      case BadInputException known -> known;
      case NoSuchFileException _ -> new BadInputException(place + ": no such file", failure);
      case AccessDeniedException _ -> new BadInputException(place + ": permission denied", failure);
      default -> {
        String detail =
            Objects.toString(cause.getMessage(), "")
                .lines()
                .findFirst()
                .map(line -> " (" + line + ")")
                .orElse("");
        yield new BadInputException(
            place + ": cannot be read; it may be truncated or damaged" + detail, failure);
      }
    };
  }
}
