package dev.preflab.experiments.catalogue;

import dev.preflab.storage.Failures;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Hashes of code and of text. Those of code ignore file times and how the classes are packed. */
public final class Fingerprint {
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

  /** Hashes every class of the modules that hold these classes. */
  public static String ofModules(Class<?>... members) {
    return ofEach(members, _ -> ".*");
  }

  /** Hashes every class of the packages that hold these classes. */
  public static String ofPackages(Class<?>... members) {
    return ofEach(members, member -> member.getPackageName() + "\\.[^.]*");
  }

  /** Hashes these classes with their nested ones. */
  public static String ofClasses(Class<?>... classes) {
    return ofEach(classes, type -> type.getName() + "(\\$.*)?");
  }

  private static String ofEach(Class<?>[] classes, Function<Class<?>, String> namePattern) {
    return of(
        Stream.of(classes)
            .map(type -> ofFiles(location(type), namePattern.apply(type) + "\\.class"))
            .toArray(String[]::new));
  }

  /** Hashes all that a jar or a folder of classes holds. */
  static String ofJar(Path jar) {
    return ofFiles(jar, ".*");
  }

  private static Path location(Class<?> type) {
    try {
      return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  private static String ofFiles(Path jarOrFolder, String namePattern) {
    try {
      if (Files.isDirectory(jarOrFolder)) {
        return ofTree(jarOrFolder, namePattern);
      }
      try (FileSystem jar = FileSystems.newFileSystem(jarOrFolder)) {
        return ofTree(jar.getPath("/"), namePattern);
      }
    } catch (IOException | ProviderNotFoundException e) {
      throw Failures.cannotRead(jarOrFolder, e);
    }
  }

  private static String ofTree(Path root, String namePattern) throws IOException {
    Map<String, String> hashes = new TreeMap<>();
    try (Stream<Path> files = Files.walk(root)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        String name =
            root.relativize(file).toString().replace(root.getFileSystem().getSeparator(), ".");
        if (name.matches(namePattern)) {
          hashes.put(name, of(Files.readAllBytes(file)));
        }
      }
    }
    return of(hashes.toString());
  }
}
