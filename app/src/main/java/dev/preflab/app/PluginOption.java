package dev.preflab.app;

import dev.preflab.experiments.catalogue.Catalogue;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/** The option that adds users' own strategies and tasks. */
final class PluginOption {
  @Option(
      names = "--plugin",
      order = 83,
      paramLabel = "JAR",
      description = "A jar with your own strategies or tasks; may be repeated.")
  private List<String> jars = new ArrayList<>();

  Map<String, String> keys() {
    return jars.isEmpty()
        ? Map.of()
        : Map.of(Catalogue.PLUGINS, String.join(File.pathSeparator, jars));
  }
}
