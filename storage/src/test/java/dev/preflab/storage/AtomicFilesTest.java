package dev.preflab.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AtomicFilesTest {
  @TempDir Path folder;

  @Test
  void whatAKilledWriterLeftIsClearedByTheNext() throws IOException {
    Path target = folder.resolve("model.json");
    List<Path> temporaries = new ArrayList<>();
    AtomicFiles.write(target, temporary -> temporaries.add(Files.writeString(temporary, "old")));
    Files.writeString(temporaries.getFirst(), "half");
    AtomicFiles.write(target, temporary -> Files.writeString(temporary, "new"));
    assertThat(folder.toFile().list()).containsExactly("model.json");
    assertThat(target).hasContent("new");
  }

  @Test
  void aFullDiskLeavesTheOldFileAndNoOther() throws IOException {
    Path target = Files.writeString(folder.resolve("model.json"), "old");
    assertThatThrownBy(
            () ->
                AtomicFiles.write(
                    target,
                    temporary -> {
                      Files.writeString(temporary, "half");
                      throw new IOException("No space left on device");
                    }))
        .hasMessageEndingWith("model.json: No space left on device");
    assertThat(folder.toFile().list()).containsExactly("model.json");
    assertThat(target).hasContent("old");
  }

  @Test
  void brokenJsonIsExplainedWithoutTheParsersSwitches() throws IOException {
    Path file = Files.writeString(folder.resolve("settings.json"), "{\"budget\": NaN}");
    assertThatThrownBy(() -> Json.readObject(file))
        .hasMessageEndingWith("line 1: not valid JSON: Non-standard token 'NaN'");
  }
}
