package dev.preflab.app;

import dev.preflab.api.Observer;
import dev.preflab.api.Served;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/**
 * Shows a job's progress, notices and page, and lets Ctrl-C end one that serves people in good
 * order.
 */
final class Terminal implements Observer, AutoCloseable {
  private final Output output;
  private final ProgressDisplay progress;
  private final Function<Served, String> pageText;
  private final CompletableFuture<?> ended = new CompletableFuture<>();
  private volatile boolean stopped;

  Terminal(Output output, ProgressDisplay progress, Function<Served, String> pageText) {
    this.output = output;
    this.progress = progress;
    this.pageText = pageText;
  }

  @Override
  public void progress(String stage, long done, long total) {
    progress.report(stage, done, total);
  }

  @Override
  public void notice(String line) {
    output.notice(line);
  }

  @Override
  public void serving(Served page) {
    Runtime.getRuntime().addShutdownHook(new Thread(this::stop));
    output.print(page, pageText);
  }

  private void stop() {
    stopped = true;
    if (!ended.isDone()) {
      notice("Stopping; what has been learned is being saved.");
    }
    ended.join();
  }

  @Override
  public boolean wantsToStop() {
    return stopped;
  }

  void endProgress() {
    progress.close();
  }

  @Override
  public void close() {
    endProgress();
    ended.complete(null);
  }
}
