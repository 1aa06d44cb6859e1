package dev.preflab.storage.writers;

import dev.preflab.storage.arrays.ArrayContent;
import dev.preflab.storage.arrays.Hdf5File;
import dev.preflab.storage.arrays.Hdf5Writer;
import dev.preflab.storage.arrays.NpzWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Writes named arrays as npz or HDF5, alone or in place of those in an existing file. */
final class FlatFiles {
  private FlatFiles() {}

  /** Writes an archive that also holds the original's other entries, if there is one. */
  static void npz(
      Map<String, ArrayContent> arrays, @Nullable Path original, Path file, String trailer) {
    OutputPaths.write(
        file,
        temporary -> {
          try (var writer = new NpzWriter(temporary, trailer)) {
            for (var array : arrays.entrySet()) {
              writer.put(array.getKey(), array.getValue());
            }
            if (original != null) {
              writer.copyRestOf(original);
            }
          }
        });
  }

  /** Writes an HDF5 file that also holds the original's other members, if there is one. */
  static void hdf5(
      Map<String, ArrayContent> arrays, @Nullable Hdf5File original, Path file, String trailer) {
    OutputPaths.write(
        file,
        temporary -> {
          try (var writer =
              original == null
                  ? Hdf5Writer.create(temporary)
                  : Hdf5Writer.extend(original, temporary)) {
            Map<String, Long> members = original == null ? new TreeMap<>() : original.members();
            writer.finish(
                group(writer, members, arrays, original == null ? Map.of() : original.attributes()),
                trailer);
          }
        });
  }

  /** Writes a group of the members that exist, with these arrays added or in their place. */
  static long group(
      Hdf5Writer writer,
      Map<String, Long> existing,
      Map<String, ArrayContent> arrays,
      Map<String, Object> attributes)
      throws IOException {
    Map<String, Long> members = new TreeMap<>(existing);
    for (var array : new TreeMap<>(arrays).entrySet()) {
      members.put(array.getKey(), writer.array(array.getValue()));
    }
    return writer.group(members, attributes);
  }
}
