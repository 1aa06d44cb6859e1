package dev.preflab.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.preflab.testing.Shared;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs the scripts that stand for users' Python. */
public final class PythonScripts {
  private static final Map<String, Path> WRITTEN = new HashMap<>();

  private PythonScripts() {}

  /** Returns a folder with the same episodes in every layout. */
  public static Path samples() throws Exception {
    return writtenBy("write_samples.py");
  }

  /** Returns a folder of logs as people keep them, which logs.json describes. */
  public static Path logs() throws Exception {
    return writtenBy("write_logs.py");
  }

  private static synchronized Path writtenBy(String script) throws Exception {
    if (!WRITTEN.containsKey(script)) {
      Path folder = Files.createTempDirectory(Shared.root().resolve("storage/target"), "samples");
      run(script, folder);
      WRITTEN.put(script, folder);
    }
    return WRITTEN.get(script);
  }

  public static void run(String script, Path... arguments) throws Exception {
    finish(start(Shared.python(), script, arguments));
  }

  /**
   * Runs a peer's script, which writes into the folder, waits for the job, and checks what that
   * wrote.
   */
  public static void withPeer(String peer, Path folder, Runnable job) throws Exception {
    Path python = Path.of(Shared.python());
    if (List.of("d3rlpy", "imitation").contains(peer)) {
      python = python.getParent().resolveSibling("peers").resolve(peer).resolve("bin/python");
      Shared.need(Files.exists(python), python + ", as scripts/install-python makes it");
    }
    Process process = start(python.toString(), "peer_" + peer + ".py", folder);
    try {
      String output =
          process
              .inputReader()
              .lines()
              .takeWhile(line -> !line.equals("written"))
              .collect(Collectors.joining("\n"));
      assertThat(folder.resolve("logs.json")).as(output).exists();
      job.run();
      process.getOutputStream().close();
      finish(process);
    } finally {
      process.destroy();
    }
  }

  private static Process start(String python, String script, Path... arguments) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                python,
                Shared.root().resolve("storage/src/test/python").resolve(script).toString()));
    Stream.of(arguments).map(Path::toString).forEach(command::add);
    return new ProcessBuilder(command).redirectErrorStream(true).start();
  }

  private static void finish(Process process) throws InterruptedException {
    String output = process.inputReader().lines().collect(Collectors.joining("\n"));
    assertThat(process.waitFor()).as(output).isZero();
  }
}
