package dev.preflab.storage.datasets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.preflab.core.BadInputException;
import dev.preflab.preferences.clips.Choice;
import dev.preflab.rl.Dataset;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LabelCsvTest {
  @TempDir Path folder;

  private Dataset episodes() throws IOException {
    return DataFiles.read(
            Files.writeString(
                folder.resolve("e.csv"),
                "episode,x\n=1+1,1\n=1+1,2\n007,3\n007,4\n007,5\n\"a,\"\"b\",6\n"))
        .dataset();
  }

  private List<LabelCsv.Answer> read(String text) throws IOException {
    return LabelCsv.read(Files.writeString(folder.resolve("l.csv"), text), episodes(), _ -> {});
  }

  @Test
  void formulasStayTextAndReadBack() throws IOException {
    var out = new StringWriter();
    LabelCsv.write(
        List.of(
            new LabelCsv.Line("=1+1", 0, "007", 1, 2, Choice.SECOND, "@ann", "", ""),
            new LabelCsv.Line(
                "a,\"b", 0, "007", 0, LabelCsv.Line.WHOLE, Choice.SKIP, "'=x", "", "")),
        out);
    assertThat(out.toString()).contains("\n'=1+1,0,007,1,2,second,'@ann\n");
    List<LabelCsv.Answer> answers = read(out.toString());
    assertThat(answers).extracting(LabelCsv.Answer::rater).containsExactly("@ann", "'=x");
    assertThat(answers.getFirst().second().start()).isEqualTo(1);
    assertThat(answers.getFirst().preference().orElseThrow().target()).isZero();
    assertThat(answers.getLast().second().length()).isEqualTo(3);
  }

  @Test
  void readsATableAsASpreadsheetSavesIt() throws IOException {
    var answer =
        read("\uFEFFMy labels;;\r\n;;\r\nChoice; Second Episode;FIRST_EPISODE\r\n Tie ;7;=1+1\r\n;;\r\n")
            .getFirst();
    assertThat(answer.choice()).isEqualTo(Choice.TIE);
    assertThat(answer.second().length()).isEqualTo(3);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      007,0,007,1,2,1      | is ambiguous
      007,0,nope,1,2,first | the data has no episode
      007,0,007,2,2,first  | do not fit episode
      007,1,007,1,,first   | needs both first_start and length
      007,0,007            | the row has 3 cells
      """)
  void namesTheLineAndTheCause(String line, String cause) {
    assertThatThrownBy(
            () ->
                read(
                    "first_episode,first_start,second_episode,second_start,length,choice\n" + line))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("l.csv, line 2", cause);
  }
}
