package dev.preflab.api;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Builds the library from keys, as the command line does. */
final class Calls {
  private Calls() {}

  static Preflab of(Map<String, String> keys) {
    Preflab preflab = Preflab.withDefaults();
    for (Map.Entry<String, String> key : keys.entrySet()) {
      preflab = preflab.set(key.getKey(), key.getValue());
    }
    return preflab;
  }

  /** Starts a run that people teach, on a thread of its own. */
  static CompletableFuture<TeachResult> teachPeople(
      Map<String, String> keys,
      Path folder,
      int port,
      CompletableFuture<Served> page,
      Consumer<String> notices,
      BooleanSupplier stopped) {
    var observer =
        new Observer() {
          @Override
          public void serving(Served served) {
            page.complete(served);
          }

          @Override
          public void notice(String line) {
            notices.accept(line);
          }

          @Override
          public boolean wantsToStop() {
            return stopped.getAsBoolean();
          }
        };
    Preflab preflab = of(keys).listenOn("127.0.0.1", port, List.of()).observer(observer);
    var run =
        CompletableFuture.supplyAsync(
            () -> preflab.teach(folder), work -> new Thread(work).start());
    CompletableFuture.anyOf(page, run).join();
    return run;
  }
}
