package dev.preflab.api;

import dev.preflab.core.BadInputException;
import dev.preflab.storage.Json;
import java.io.BufferedReader;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Serves the Python package. Each line that comes in is a JSON call of one of {@link
 * PackageCalls}'s methods, and gets one line in reply, after any lines of progress.
 */
public final class PackageService implements Observer {

  private static final long NANOS_BETWEEN_PROGRESS = 100_000_000;

  private final PrintStream out;
  private long reportedAt = System.nanoTime();

  private PackageService(PrintStream out) {
    this.out = out;
  }

  /**
   * Returns as soon as the input ends, even in the middle of a call, since nobody waits for that
   * any more.
   */
  public static void serve(InputStream in, OutputStream out) {
    var service = new PackageService(new PrintStream(out, true, StandardCharsets.UTF_8));
    var calls = new PackageCalls(service);
    Executor worker = Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().factory());
    new BufferedReader(new InputStreamReader(in, StandardCharsets.UTF_8))
        .lines()
        .forEach(line -> worker.execute(() -> service.reply(calls, line)));
  }

  private void reply(PackageCalls calls, String line) {
    try {
      send("result", calls.answer(Json.MAPPER.readTree(line)));
    } catch (RuntimeException | Error e) {
      BadInputException refusal = ExceptionUtils.throwableOfType(e, BadInputException.class);
      if (refusal != null) {
        send("refusal", refusal.getMessage());
      } else {
        send(
            "failure",
            ExceptionUtils.hasCause(e, OutOfMemoryError.class)
                ? "out of memory; use less data, or give Java more with PREFLAB_JAVA_OPTS=-Xmx..."
                : ExceptionUtils.getStackTrace(e));
      }
    }
  }

  private void send(String kind, @Nullable Object content) {
    out.println(Json.MAPPER.writeValueAsString(Collections.singletonMap(kind, content)));
  }

  @Override
  public synchronized void progress(String stage, long done, long total) {
    if (done == 0 || done == total || System.nanoTime() - reportedAt > NANOS_BETWEEN_PROGRESS) {
      reportedAt = System.nanoTime();
      send("progress", List.of(stage, done, total));
    }
  }

  @Override
  public void notice(String line) {
    send("notice", line);
  }
}
