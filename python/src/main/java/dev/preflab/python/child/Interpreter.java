package dev.preflab.python.child;

import dev.preflab.core.BadInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Which Python runs, and how it finds preflab's Python code, which stays inside the jar. */
public final class Interpreter {
  /**
   * The system property that {@code --python} sets. A path on one machine is no setting of a run.
   */
  public static final String PROPERTY = "preflab.python";

  /**
   * The jar takes the current folder's place on the path, where a stray file could hide a package.
   */
  private static final String BOOTSTRAP =
      "import signal, sys; signal.signal(signal.SIGINT, signal.SIG_IGN); sys.path[:] = [sys.argv[1]] + [p for p in sys.path if p]; from preflab_child.channel import serve; serve(sys.argv[2])";

  private Interpreter() {}

  /** Returns the interpreter that {@code --python} or {@code PREFLAB_PYTHON} names, or python3. */
  public static String executable() {
    String named = System.getProperty(PROPERTY, System.getenv("PREFLAB_PYTHON"));
    return named == null || named.isBlank() ? "python3" : named;
  }

  /** Returns preflab's own Python code, on which results depend. */
  public static List<byte[]> sources() {
    Path home = Path.of(jar());
    try (FileSystem jar = Files.isDirectory(home) ? null : FileSystems.newFileSystem(home);
        Stream<Path> files =
            Files.list((jar == null ? home : jar.getPath("/")).resolve("preflab_child"))) {
      return files.filter(Files::isRegularFile).sorted().map(UserCode::read).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Process start(String service) {
    var builder = new ProcessBuilder(executable(), "-c", BOOTSTRAP, jar(), service);
    // preflab spreads work over the cores itself, and results must not depend on their number.
    builder.environment().putIfAbsent("OMP_NUM_THREADS", "1");
    try {
      return builder.start();
    } catch (IOException e) {
      throw new BadInputException(
          "cannot start Python as '%s'; name an interpreter with --python or PREFLAB_PYTHON (docs/python.md says what it needs)"
              .formatted(executable()),
          e);
    }
  }

  private static String jar() {
    try {
      return Path.of(Interpreter.class.getProtectionDomain().getCodeSource().getLocation().toURI())
          .toString();
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }
}
