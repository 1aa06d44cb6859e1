package dev.preflab.storage.arrays;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.openlca.npy.NpyByteOrder;
import org.openlca.npy.NpyDataType;
import org.openlca.npy.dict.NpyHeaderDict;

/** Writes a NumPy archive, uncompressed as {@code numpy.savez} does. */
public final class NpzWriter implements Closeable {
  private static final int BUFFER_BYTES = 1 << 16;

  private final ZipOutputStream zip;
  private final Set<String> written = new HashSet<>();

  /** Starts an archive that will end with this comment. */
  public NpzWriter(Path path, String comment) throws IOException {
    zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(path), BUFFER_BYTES));
    zip.setLevel(Deflater.NO_COMPRESSION);
    zip.setComment(comment);
  }

  public void put(String name, ArrayContent array) throws IOException {
    NpyDataType type =
        switch (array.type()) {
          case FLOAT32 -> NpyDataType.f4;
          case FLOAT64 -> NpyDataType.f8;
          case INT64 -> NpyDataType.i8;
          case UINT8 -> NpyDataType.u1;
          case BOOLEAN -> NpyDataType.bool;
        };
    begin(name + ".npy");
    zip.write(
        NpyHeaderDict.of(type)
            .withByteOrder(NpyByteOrder.LITTLE_ENDIAN)
            .withShape(LongStream.of(array.shape()).mapToInt(Math::toIntExact).toArray())
            .create()
            .toNpyHeader());
    array.writeTo(zip);
  }

  /** Copies, byte for byte, each entry of another archive whose name has not been written. */
  public void copyRestOf(Path archive) throws IOException {
    try (var source = new ZipFile(archive.toFile())) {
      for (ZipEntry entry : Collections.list(source.entries())) {
        if (!written.contains(entry.getName())) {
          begin(entry.getName());
          source.getInputStream(entry).transferTo(zip);
        }
      }
    }
  }

  private void begin(String name) throws IOException {
    var entry = new ZipEntry(name);
    // A fixed time, so that equal data gives equal files.
    entry.setTimeLocal(LocalDateTime.of(2000, 1, 1, 0, 0));
    zip.putNextEntry(entry);
    written.add(name);
  }

  @Override
  public void close() throws IOException {
    zip.close();
  }
}
