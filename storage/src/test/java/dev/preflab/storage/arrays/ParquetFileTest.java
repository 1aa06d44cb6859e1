package dev.preflab.storage.arrays;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.preflab.storage.Json;
import dev.preflab.testing.Shared;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class ParquetFileTest {
  @TempDir Path folder;

  @Test
  void everyLayoutGivesPyarrowsValues() throws Exception {
    Path script = Shared.root().resolve("storage/src/test/python/write_parquet.py");
    var writer = new ProcessBuilder(Shared.python(), script.toString(), folder.toString());
    assertThat(writer.redirectError(ProcessBuilder.Redirect.INHERIT).start().waitFor()).isZero();
    JsonNode columns = Json.readObject(folder.resolve("values.json"));
    for (String layout : List.of("dictionary", "overflowing", "plain", "encoded")) {
      for (String version : List.of("1.0", "2.0")) {
        Path path = folder.resolve(layout + "-" + version + ".parquet");
        columns.forEachEntry((name, rows) -> check(path, name, rows));
        double[] indexes = ParquetFile.read(path, file -> file.array("index").values());
        assertThat(indexes).isEqualTo(Shared.doubles(columns.get("index")));

        assertThatThrownBy(() -> ParquetFile.read(path, file -> file.array("ragged").values()))
            .hasMessageContaining("row 300: it has 10 values, not 9");
      }
    }
  }

  private static void check(Path path, String name, JsonNode rows) {
    int width = Math.max(1, rows.get(0).size());
    FloatTable table = ParquetFile.read(path, file -> file.array(name).read(1));
    float[] expected = new float[rows.size() * width];
    float[] found = new float[expected.length];
    for (int i = 0; i < expected.length; i++) {
      JsonNode value = width == 1 ? rows.get(i) : rows.get(i / width).get(i % width);
      expected[i] =
          value.isNull()
              ? Float.NaN
              : value.isBoolean() ? (value.asBoolean() ? 1 : 0) : (float) value.asDouble();
      found[i] = (float) table.get(i / width, i % width);
    }
    assertThat(found).as("%s in %s", name, path).isEqualTo(expected);
  }
}
