package dev.preflab.bench.runs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.preflab.bench.store.Key;
import dev.preflab.bench.store.Shelf;
import dev.preflab.bench.store.Store;
import dev.preflab.bench.suite.SuiteFile;
import dev.preflab.session.offline.Expert;
import dev.preflab.storage.Json;
import dev.preflab.testing.Shared;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files of version 1, which every later release must open. */
class StoredFormatsTest {
  private static final Path FIXTURES = Shared.root().resolve("bench/src/test/resources/bench-v1");

  @TempDir Path folder;

  /** Opens a copy, as the store would rename a file that it took for damaged. */
  private <T> T open(Shelf<T> shelf) throws IOException {
    Path file;
    try (Stream<Path> files = Files.list(FIXTURES.resolve("store").resolve(shelf.folder()))) {
      file = files.findFirst().orElseThrow();
    }
    Files.copy(
        file, Files.createDirectory(folder.resolve(shelf.folder())).resolve(file.getFileName()));
    Key key = Json.MAPPER.treeToValue(Json.readObject(file).get("key"), Key.class);
    return new Store(folder, System.err::println).find(shelf, key).orElseThrow();
  }

  @Test
  void aRunOpens() throws IOException {
    assertThat(open(Outcome.SHELF).scores())
        .containsExactly(new Outcome.Score("policy_return", 9.36, null));
  }

  @Test
  void anExpertOpens() throws IOException {
    Expert expert = open(SharedDatasets.EXPERTS);
    assertThat(expert.snapshots()).hasSize(3);
    assertThat(expert.firstReturn()).isEqualTo(45.12);
  }

  @Test
  void aSuiteOpens() {
    assertThat(SuiteFile.read(FIXTURES.resolve("small.suite.json").toString()).settings())
        .containsEntry("budget", "4");
  }
}
