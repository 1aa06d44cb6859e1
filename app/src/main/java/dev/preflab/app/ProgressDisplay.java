package dev.preflab.app;

import dev.preflab.core.Figures;
import java.io.Console;
import java.io.PrintWriter;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** Shows progress on standard error: a bar on a terminal, and plain lines otherwise. */
final class ProgressDisplay implements AutoCloseable {
  private static final long NANOS_BETWEEN_LINES = 5_000_000_000L;

  private final PrintWriter err;
  private final boolean terminal;
  private @Nullable ProgressBar bar;
  private String stage = "";
  private long stageStart;
  private long doneAtStart;
  private long lastLine;

  @SuppressWarnings("SystemConsoleNull") // JDK 25 returns null again when there is no terminal.
  ProgressDisplay(PrintWriter err) {
    this.err = err;
    Console console = System.console();
    terminal = console != null && console.isTerminal();
  }

  synchronized void report(String newStage, long done, long total) {
    long now = System.nanoTime();
    boolean begins = !newStage.equals(stage);
    if (begins) {
      close();
      stage = newStage;
      stageStart = now;
      doneAtStart = done;
      bar =
          terminal
              ? new ProgressBarBuilder()
                  .setTaskName(stage)
                  .setInitialMax(total)
                  .setStyle(ProgressBarStyle.ASCII)
                  .setUpdateIntervalMillis(200)
                  .build()
              : null;
    }
    if (bar != null) {
      bar.maxHint(total).stepTo(done);
    } else if (begins || done == total || now - lastLine > NANOS_BETWEEN_LINES) {
      lastLine = now;
      String left =
          done > doneAtStart && done < total
              ? ", about "
                  + Math.round((now - stageStart) / 1e9 * (total - done) / (done - doneAtStart))
                  + " s left"
              : "";
      err.println(stage + ": " + Figures.count(done) + " of " + Figures.count(total) + left);
      err.flush();
    }
  }

  @Override
  public synchronized void close() {
    if (bar != null) {
      bar.close();
      bar = null;
    }
  }
}
