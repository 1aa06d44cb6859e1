package dev.preflab.session.catalogue;

import static java.util.Objects.requireNonNull;

import dev.preflab.storage.Failures;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Hashes of code and of text. Those of code ignore file times and how the classes are packed. */
public final class Fingerprint {
  private static final Map<Class<?>, String> KNOWN = new ConcurrentHashMap<>();

  private Fingerprint() {}

  /** Hashes some texts, such as other fingerprints, in order. */
  public static String of(String... texts) {
    return of(String.join("\0", texts).getBytes(StandardCharsets.UTF_8));
  }

  public static String of(byte[] bytes) {
    try {
      return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Hashes a class, and every class of preflab that it refers to, however indirectly. */
  public static String ofAllUsedBy(Class<?> root) {
    return KNOWN.computeIfAbsent(root, _ -> of(classesUsedBy(root).toString()));
  }

  /** Returns each of those classes by its name, with its hash. */
  static Map<String, String> classesUsedBy(Class<?> root) {
    Map<String, String> hashes = new TreeMap<>();
    Deque<String> waiting = new ArrayDeque<>(List.of(root.getName().replace('.', '/')));
    while (!waiting.isEmpty()) {
      String name = waiting.remove();
      if (name.startsWith("dev/preflab/") && !hashes.containsKey(name)) {
        byte[] bytes = read(root, name);
        hashes.put(name, of(bytes));
        for (PoolEntry entry : ClassFile.of().parse(bytes).constantPool()) {
          if (entry instanceof ClassEntry used) {
            waiting.add(used.asInternalName());
          }
        }
      }
    }
    return hashes;
  }

  private static byte[] read(Class<?> root, String name) {
    try (InputStream in = requireNonNull(root.getResourceAsStream("/" + name + ".class"), name)) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Hashes all that a jar or a folder of classes holds. */
  static String ofJar(Path jarOrFolder) {
    try (FileSystem jar =
        Files.isDirectory(jarOrFolder) ? null : FileSystems.newFileSystem(jarOrFolder)) {
      return ofTree(jar == null ? jarOrFolder : jar.getPath("/"));
    } catch (IOException | ProviderNotFoundException e) {
      throw Failures.cannotRead(jarOrFolder, e);
    }
  }

  private static String ofTree(Path root) throws IOException {
    Map<String, String> hashes = new TreeMap<>();
    try (Stream<Path> files = Files.walk(root)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        String name =
            root.relativize(file).toString().replace(root.getFileSystem().getSeparator(), ".");
        hashes.put(name, of(Files.readAllBytes(file)));
      }
    }
    return of(hashes.toString());
  }
}
