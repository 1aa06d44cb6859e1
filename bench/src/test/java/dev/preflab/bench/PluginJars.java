package dev.preflab.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.preflab.preferences.methods.StrategyPlugin;
import dev.preflab.testing.Shared;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** Builds plug-ins with javac and jar, so that none of their classes is on the tests' own path. */
final class PluginJars {
  private PluginJars() {}

  static Path example(Path folder) throws IOException {
    Path sources = Shared.root().resolve("examples/plugin/src/main");
    return build(
        folder,
        sources.resolve("resources"),
        sources.resolve("java/example/DuellingThompson.java"),
        sources.resolve("java/example/Corridor.java"));
  }

  /** Returns a jar with one strategy, whose {@code propose} has this body. */
  static Path strategy(Path folder, String name, String body) throws IOException {
    Path services = Files.createDirectories(folder.resolve("resources/META-INF/services"));
    Files.writeString(services.resolve(StrategyPlugin.class.getName()), "Mine");
    String source =
        """
        import dev.preflab.preferences.loop.*;
        import java.util.List;

        public class Mine implements dev.preflab.preferences.methods.StrategyPlugin {
          public String name() { return "%s"; }
          public List<Proposal> propose(Situation situation) { %s }
        }
        """
            .formatted(name, body);
    return build(
        folder,
        folder.resolve("resources"),
        Files.writeString(folder.resolve("Mine.java"), source));
  }

  private static Path build(Path folder, Path resources, Path... sources) {
    Path classes = folder.resolve("classes");
    Path jar = folder.resolve("plugin.jar");
    String path = System.getProperty("java.class.path");
    run(
        "javac",
        Stream.concat(Stream.of("-proc:none", "-cp", path, "-d", classes), Stream.of(sources)));
    run("jar", Stream.of("cf", jar, "-C", classes, ".", "-C", resources, "."));
    return jar;
  }

  private static void run(String tool, Stream<?> arguments) {
    String[] words = arguments.map(Object::toString).toArray(String[]::new);
    assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, words))
        .isZero();
  }
}
