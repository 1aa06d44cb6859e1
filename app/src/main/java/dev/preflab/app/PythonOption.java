package dev.preflab.app;

import dev.preflab.api.Preflab;
import picocli.CommandLine.Option;

/** The option that chooses the interpreter of {@code gym:} tasks and {@code py:} methods. */
final class PythonOption {
  @Option(
      names = "--python",
      order = 84,
      paramLabel = "PATH",
      description =
          "The Python for gym: tasks, py: methods and video. Default: PREFLAB_PYTHON, or python3.")
  void choose(String executable) {
    Preflab.usePython(executable);
  }
}
