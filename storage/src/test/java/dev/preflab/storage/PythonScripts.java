package dev.preflab.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.preflab.testing.Shared;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Runs the scripts that stand for users' Python. */
public final class PythonScripts {
  private static Path samples;

  private PythonScripts() {}

  /** Returns a folder of sample files, written once for all tests. */
  public static synchronized Path samples() throws Exception {
    if (samples == null) {
      Path folder = Files.createTempDirectory(Shared.root().resolve("storage/target"), "samples");
      run("write_samples.py", folder);
      samples = folder;
    }
    return samples;
  }

  public static void run(String script, Path... arguments) throws Exception {
    String python = Shared.python();
    List<String> command =
        new ArrayList<>(
            List.of(
                python,
                Shared.root().resolve("storage/src/test/python").resolve(script).toString()));
    Stream.of(arguments).map(Path::toString).forEach(command::add);
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
  }
}
