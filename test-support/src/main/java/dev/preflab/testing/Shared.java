package dev.preflab.testing;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Finds what tests need from outside the repository. */
public final class Shared {
  private Shared() {}

  /** Returns the root of the repository. */
  public static Path root() {
    return Path.of(System.getProperty("preflab.root", ".."));
  }

  /** Skips the test when something is missing, except in CI, where that is a failure. */
  public static void need(boolean present, String what) {
    if (!present && System.getenv("CI") != null) {
      throw new AssertionError("CI skips nothing, but this test needs " + what);
    }
    Assumptions.assumeTrue(present, "needs " + what);
  }

  /** Returns the interpreter that {@code scripts/install-python} makes. */
  public static String python() {
    String python = System.getenv("PREFLAB_PYTHON");
    need(python != null, "PREFLAB_PYTHON, as scripts/install-python makes it");
    return String.valueOf(python);
  }

  /** Returns a recording, from the folder in the property {@code preflab.reference} if set. */
  public static Path reference(String name) {
    String standard = root().resolve("../shared/reference").toString();
    return existing(
        root().resolve(System.getProperty("preflab.reference", standard)).resolve(name));
  }

  /** Returns a program on the PATH. */
  public static File program(String name) {
    Optional<File> found =
        Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .map(folder -> new File(folder, name))
            .filter(File::canExecute)
            .findFirst();
    need(found.isPresent(), name + " on the PATH");
    return found.orElseThrow();
  }

  /** Returns a public data file. */
  public static Path data(String name) {
    return existing(root().resolve("../shared/data").resolve(name));
  }

  /** Reads a recording in JSON. */
  public static JsonNode referenceJson(String name) {
    return JsonMapper.shared().readTree(reference(name));
  }

  /** Flattens nested JSON lists of numbers, row by row. */
  public static double[] doubles(JsonNode node) {
    return node.isArray()
        ? node.valueStream().flatMapToDouble(item -> Arrays.stream(doubles(item))).toArray()
        : new double[] {node.asDouble()};
  }

  /** Flattens nested JSON lists of numbers, row by row. */
  public static float[] floats(JsonNode node) {
    double[] values = doubles(node);
    float[] narrowed = new float[values.length];
    for (int i = 0; i < values.length; i++) {
      narrowed[i] = (float) values[i];
    }
    return narrowed;
  }

  /** Turns PyTorch's [output][input] weights into a flat [input][output] array. */
  public static float[] transposed(JsonNode weight) {
    int outputs = weight.size();
    int inputs = weight.get(0).size();
    float[] flat = new float[inputs * outputs];
    for (int i = 0; i < flat.length; i++) {
      flat[i] = (float) weight.get(i % outputs).get(i / outputs).asDouble();
    }
    return flat;
  }

  private static Path existing(Path path) {
    need(Files.exists(path), path.normalize().toString());
    return path;
  }
}
