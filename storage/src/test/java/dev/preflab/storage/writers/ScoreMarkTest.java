package dev.preflab.storage.writers;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.preflab.storage.Logs;
import dev.preflab.storage.datasets.DataFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScoreMarkTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"out.csv", "out.tsv", "out.npz", "out.h5", "out-v0"})
  void onlyAnEarlierScoreIsReplacedUnasked(String name) throws Exception {
    Path input =
        Files.writeString(folder.resolve("in.csv"), "episode,x,action,reward\na,1,0,0\na,2,1,1\n");
    List<Path> output = List.of(folder.resolve(name));
    DatasetWriter.write(DataFiles.read(input).dataset(), output.getFirst());
    assertThatThrownBy(() -> ScoreWriter.check(output, List.of(input), false))
        .hasMessageContainingAll(name, "--force");
    ScoreWriter.check(output, List.of(input), true);
    Logs.score(output.getFirst(), input);
    ScoreWriter.check(output, List.of(input), false);
    assertThatThrownBy(() -> ScoreWriter.check(output, output, true))
        .hasMessageContaining("would change the input");
  }

  @Test
  void aRankingIsTheUsersOnceTheyAddAColumn() throws Exception {
    Path ranking = folder.resolve("ranking.csv");
    ScoreWriter.writeRanking(List.of(), ranking);
    ScoreWriter.check(List.of(ranking), List.of(), false);
    Files.writeString(ranking, Files.readString(ranking).strip() + ",my notes\n");
    assertThatThrownBy(() -> ScoreWriter.check(List.of(ranking), List.of(), false))
        .hasMessageContaining("--force");
  }
}
