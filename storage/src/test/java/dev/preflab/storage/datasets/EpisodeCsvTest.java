package dev.preflab.storage.datasets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.preflab.core.BadInputException;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.Episode;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.rl.Rows;
import dev.preflab.rl.Spaces;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EpisodeCsvTest {
  private static final String CLEAN =
      "episode,step,x,kind,action,reward\na,0,0.5,up,1,1.5\na,1,-2.25,down,0,2\nb,0,3,up,2,-1\n";

  @TempDir Path folder;

  private LoadedData read(String text, String... exclude) throws IOException {
    return DataFiles.read(
        List.of(Files.writeString(folder.resolve("e.csv"), text)),
        new ColumnChoice(List.of(), List.of(exclude), List.of()));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        CLEAN,
        "episode,step,x,kind,action,reward\n,-,m,,,\na,0,0.5,UP,1,1.5\na,1,\u22122.25,Down.,0,2\nb,0,3,up,2,-1\nTotal,1,1.25,,3,2.5\n# end\n",
        "Robot log;;\n\nEpisode;Step;x;kind;Action;Reward\r\na;0;0,5;up;1;1,5\r\n;;;;;\r\na;1;-2,25;down;0;2\r\nb;0;3;up;2;-1",
        "episode\tstep\tx\tkind\taction\treward\na\t1\t-2.25\tdown\t0\t2\nb\t0\t3\tup\t2\t-1\na\t0\t5e-1\t up \t1.0\t1.5\n",
"""
,episode,Timestamp,logged,x,kind,action,reward,episode_return,note,
0,a,17.5,2024-01-02 10:00,0.5,up,1,1.5,3.5,ok,
1,a,17.6,2024-01-02 10:01,-2.25,down,0,2,3.5,ok,
2,b,17.7,2024-01-02 10:02,3,up,2,-1,-1,ok,
""",
        "episode,x,kind,action,reward\na,0.5,up,1,1.5\na,-2.25,down,0,2\nepisode,x,kind,action,reward\nb,3,up,2,-1\n"
      })
  void everySpellingGivesTheSameEpisodes(String text) throws IOException {
    Dataset data = read(text).dataset();
    assertThat(data.spaces().observationNames()).containsExactly("x", "kind=down", "kind=up");
    assertThat(data.spaces().actions()).isEqualTo(ActionSpace.Discrete.of(3));
    assertThat(data.recorded()).extracting(RecordedEpisode::id).containsExactly("a", "b");
    assertThat(data.recorded()).extracting(RecordedEpisode::trueReturn).containsExactly(3.5, -1.0);
    assertThat(data.episodes().getFirst().observations().row(1)).containsExactly(-2.25f, 1, 0);
    assertThat(data.episodes().getFirst().actions().row(0)).containsExactly(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      b,1,inf,up,0,0       | line 5, column 'x': 'inf' is not a finite number
      b,1,1e99,up,0,0      | line 5, column 'x'
      c,0,,up,0,0          | episode 'c', step 0, column 'x': it is empty
      b,1,"1,234.5",up,0,0 | line 5, column 'x'
      b,1,1,up,0,?         | line 5, column 'reward'

      b,1,1,up,0           | line 5: the row has 5 cells
      b,0,1,up,0,0         | episode 'b' has step 0 twice
      b,1,1,up,0,0,0       | line 5: the row has 7 cells
      """)
  void namesThePlaceAndTheCause(String lastLine, String message) {
    assertThatThrownBy(() -> read(CLEAN + lastLine))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("e.csv", message);
  }

  @Test
  void numbersWithUnitsAreNotTakenForCategories() {
    assertThatThrownBy(() -> read("episode,x\na,1.5 kg\na,2 kg\n"))
        .hasMessageContaining("'1.5 kg' is not a finite number");
  }

  @Test
  void anOpenQuoteDoesNotSwallowRows() {
    assertThatThrownBy(() -> read("episode,x,note\na,1,\"oops\na,2,fine\n"))
        .hasMessageContaining("line 2: a quote is opened");
  }

  @Test
  void aFaultyColumnCanBeLeftOut() throws IOException {
    Spaces spaces = read(CLEAN + "b,1,oops,up,0,0", "X", "action").dataset().spaces();
    assertThat(spaces.observationNames()).containsExactly("kind=down", "kind=up");
    assertThat(spaces.actions()).isEqualTo(new ActionSpace.None());
    assertThatThrownBy(() -> read(CLEAN, "knid")).hasMessageContaining("did you mean 'kind'");
  }

  @Test
  void keysSurviveNewCategoriesAndOtherColumnChoices() throws IOException {
    List<String> keys = read(CLEAN).dataset().keys();
    assertThat(read(CLEAN, "x").dataset().keys()).isEqualTo(keys);
    assertThat(
            read("kind,episode,x,action\nback,c,1,0\nup,b,3,2\nup,a,0.5,1\ndown,a,-2.25,0\n")
                .dataset()
                .keys())
        .endsWith(keys.get(1), keys.get(0))
        .doesNotHaveDuplicates();
  }

  /** Stored labels refer to keys. This is Python's SHA-256 of the floats kind, x and action. */
  @Test
  void aKeyNeverChanges() throws IOException {
    assertThat(read(CLEAN).dataset().keys()).endsWith("8be154241e9a5cbf17cfe3701b34ab64-0");
  }

  @Test
  void aValueThatIsAKeywordDoesNotMakeItsRowTheHeader() throws IOException {
    Files.writeString(folder.resolve("only.csv"), "x,status\n1e-3,moving\n2e-3,done\n");
    assertThat(DataFiles.read(folder).dataset().spaces().observationNames())
        .containsExactly("x", "status=done", "status=moving");
  }

  @Test
  void aFolderHoldsOneFileForEachEpisode() throws IOException {
    Files.writeString(folder.resolve("run10.csv"), "y,x,action\n1,2,left\n");
    Files.writeString(folder.resolve("run2.CSV"), "x,y,action\n3,4,right\n5,6,left\n");
    Dataset data = DataFiles.read(folder).dataset();
    assertThat(data.recorded()).extracting(RecordedEpisode::id).containsExactly("run2", "run10");
    assertThat(data.episodes().getLast().observations().row(0)).containsExactly(2, 1);
    assertThat(data.spaces().actions().names()).containsExactly("left", "right");
    assertThat(data.episodes().getFirst().actions().row(0)).containsExactly(1);
    assertThat(data.hasRewards()).isFalse();
  }

  @Test
  void longInterleavedEpisodesKeepEveryValue() throws IOException {
    var text = new StringBuilder("episode,a,b,c\n");
    for (int row = 0; row < 150_000; row++) {
      text.append(row < 1000 ? row % 2 : 2).append(",0,1,").append(row).append('\n');
    }
    List<Episode> episodes = read(text.toString()).dataset().episodes();
    assertThat(episodes.get(1).observations().row(499)[2]).isEqualTo(999);
    Rows last = episodes.get(2).observations();
    assertThat(IntStream.range(0, 149_000).allMatch(t -> last.row(t)[2] == 1000 + t)).isTrue();
  }
}
