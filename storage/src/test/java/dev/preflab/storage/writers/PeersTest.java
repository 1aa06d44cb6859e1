package dev.preflab.storage.writers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.preflab.rl.RecordedEpisode;
import dev.preflab.storage.Logs;
import dev.preflab.storage.PythonScripts;
import dev.preflab.storage.datasets.DataFiles;
import dev.preflab.storage.datasets.LoadedData;
import dev.preflab.storage.readers.RawEpisode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The real libraries write what preflab reads, and load what it writes. */
class PeersTest {
  @TempDir Path folder;

  private void withPeer(String peer, BiConsumer<Path, Path> scoring) throws Exception {
    PythonScripts.withPeer(
        peer,
        folder,
        () ->
            Logs.describedIn(folder)
                .forEachEntry(
                    (name, expected) -> {
                      Logs.check(folder.resolve(name), expected);
                      scoring.accept(folder.resolve(name), folder.resolve("scored").resolve(name));
                    }));
  }

  @Test
  void minari() throws Exception {
    withPeer(
        "minari",
        (input, output) -> {
          Logs.score(output, input);
          LoadedData data = DataFiles.read(input);
          Path converted =
              folder
                  .resolve("scored")
                  .resolve(input.getFileName().toString().replace("-v0", "-converted-v0"));
          DataFiles.Converted whole = DataFiles.withEveryColumn(data, new ArrayList<>());
          List<RecordedEpisode> scored = DataFiles.read(output).dataset().recorded();
          List<RawEpisode> episodes =
              IntStream.range(0, scored.size())
                  .mapToObj(i -> whole.episodes().get(i).withRewards("", scored.get(i).rewards()))
                  .toList();
          DatasetWriter.write(
              new EpisodeArrays(whole.spaces(), episodes), converted, "", new ArrayList<>());
          assertThat(Logs.observations(DataFiles.read(converted).dataset()))
              .isEqualTo(Logs.observations(data.dataset()));
        });
  }

  @Test
  void d3rlpy() throws Exception {
    withPeer(
        "d3rlpy",
        (input, output) -> {
          Path archive = Path.of(output.toString().replace(".h5", ".npz"));
          Logs.score(output, input);
          Logs.score(archive, input);
          Logs.score(Path.of(output.toString().replace(".h5", "-flat.h5")), archive);
        });
  }

  @Test
  void imitation() throws Exception {
    withPeer("imitation", (_, _) -> {});
  }

  @Test
  void leRobot() throws Exception {
    withPeer(
        "lerobot", (input, _) -> assertThat(DataFiles.read(input).framesPerSecond()).hasValue(15));
  }

  @Test
  void aMinariIdKeepsItsNamespaceInAFolderOfThatName() {
    assertThat(MinariIds.of(folder.resolve("D4RL/door/scored"), "D4RL/door/human-v2"))
        .isEqualTo("D4RL/door/scored-v0");
    assertThat(MinariIds.of(folder.resolve("results/scored-v1"), "D4RL/door/human-v2"))
        .isEqualTo("scored-v1");
  }
}
