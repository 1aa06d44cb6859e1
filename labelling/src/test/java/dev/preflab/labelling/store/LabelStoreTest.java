package dev.preflab.labelling.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.preflab.core.BadInputException;
import dev.preflab.labelling.Client;
import dev.preflab.labelling.Walks;
import dev.preflab.labelling.session.LabelExport;
import dev.preflab.preferences.clips.Choice;
import dev.preflab.storage.datasets.LabelCsv;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LabelStoreTest {
  @TempDir Path folder;

  private static StoredQuestion question(int id) {
    return new StoredQuestion(
        id,
        new StoredClip("a-0", 0, 5),
        new StoredClip("b-0", 5, 5),
        id % 2 == 1,
        "random",
        id == 2 ? 0 : null);
  }

  @Test
  void theLastWordOnEachQuestionStands() {
    try (LabelStore store = LabelStore.open(folder.resolve("odd name?#%"))) {
      store.add(List.of(question(0), question(1), question(2)), Map.of("a-0", "A", "b-0", "B"));
      store.answer(0, "ann", Choice.FIRST);
      store.answer(1, "ann", Choice.TIE);
      store.answer(2, "bo", Choice.SKIP);
      store.retract(0, "ann");
      store.retract(1, "ann");
      store.answer(0, "ann", Choice.SECOND);
      try (LabelStore reader = LabelStore.read(folder.resolve("odd name?#%"))) {
        assertThat(reader.answers())
            .containsExactly(
                new StoredAnswer(question(2), "bo", Choice.SKIP),
                new StoredAnswer(question(0), "ann", Choice.SECOND));
      }
    }
  }

  @Test
  void aFailedWriteKeepsNothingAndHarmsNothing() {
    try (LabelStore store = LabelStore.open(folder)) {
      Map<String, String> names = Map.of("a-0", "A", "b-0", "B");
      assertThatThrownBy(() -> store.add(List.of(question(0), question(0)), names))
          .isInstanceOf(StoreException.class);
      assertThat(store.questions()).isEmpty();
      store.add(List.of(question(0)), names);
      assertThat(store.questions()).containsExactly(question(0));
    }
  }

  @Test
  void opensAStoreOfVersionOne() throws IOException {
    Files.copy(
        Path.of("src/test/resources/labels-v1.sqlite"), folder.resolve(LabelStore.FILE_NAME));
    try (var session = Walks.serve(Walks.assignment(Walks.first(12), "baseline", 10), folder)) {
      assertThat(new Client(session, "ann").get("status").path("answered").asInt()).isEqualTo(3);
    }
    assertThat(LabelExport.read(folder).lines())
        .extracting(LabelCsv.Line::rater)
        .containsOnly("ann");
  }

  @Test
  void refusesAStoreFromANewerRelease() {
    LabelStore.open(folder).close();
    try (var database = new Database(folder.resolve(LabelStore.FILE_NAME))) {
      database.execute("PRAGMA user_version = 2");
    }
    assertThatThrownBy(() -> LabelStore.open(folder))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("newer preflab");
  }

  @Test
  void leavesAnotherKindOfFileAlone() throws IOException {
    Path file = Files.writeString(folder.resolve(LabelStore.FILE_NAME), "my notes, ".repeat(100));
    assertThatThrownBy(() -> LabelStore.open(folder))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("not a label store");
    assertThat(file).hasContent("my notes, ".repeat(100));
  }

  @Test
  void admitsOneWriterAndKeepsItsTokenToItsOwner() throws IOException {
    String token;
    try (LabelStore store = LabelStore.open(folder)) {
      token = store.token();
      assertThatThrownBy(() -> LabelStore.open(folder)).hasMessageContaining("another preflab");
    }
    try (LabelStore store = LabelStore.open(folder);
        LabelStore other = LabelStore.open(folder.resolve("other"))) {
      assertThat(store.token()).isEqualTo(token).hasSize(32).isNotEqualTo(other.token());
    }
    assertThat(Files.getPosixFilePermissions(folder.resolve(LabelStore.FILE_NAME)))
        .allMatch(p -> p.name().startsWith("OWNER"));
  }
}
