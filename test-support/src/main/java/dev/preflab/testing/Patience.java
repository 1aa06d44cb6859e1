package dev.preflab.testing;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.BooleanSupplier;

/** Waits for what other threads and processes do. */
public final class Patience {
  private static final Duration LIMIT = Duration.ofSeconds(90);

  private Patience() {}

  public static <T> T until(String what, Callable<Optional<T>> attempt) {
    Instant deadline = Instant.now().plus(LIMIT);
    try {
      while (Instant.now().isBefore(deadline)) {
        Optional<T> result = attempt.call();
        if (result.isPresent()) {
          return result.get();
        }
        Thread.sleep(10);
      }
    } catch (Exception e) {
      throw new AssertionError("while waiting for " + what, e);
    }
    throw new AssertionError("gave up waiting for " + what);
  }

  public static void untilTrue(String what, BooleanSupplier condition) {
    until(what, () -> Optional.of(true).filter(_ -> condition.getAsBoolean()));
  }
}
