package dev.preflab.app;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import picocli.CommandLine.Option;

/** The option that adds users' own strategies and tasks. */
final class PluginOption {
  @Option(
      names = "--plugin",
      order = 83,
      paramLabel = "JAR",
      description = "A jar with your own strategies or tasks; may be repeated.")
  private List<Path> jars = new ArrayList<>();

  Map<String, String> keys() {
    // Absolute, so that a run's stored settings work from any folder.
    String joined =
        jars.stream()
            .map(jar -> jar.toAbsolutePath().toString())
            .collect(Collectors.joining(File.pathSeparator));
    return jars.isEmpty() ? Map.of() : Map.of("plugins", joined);
  }
}
