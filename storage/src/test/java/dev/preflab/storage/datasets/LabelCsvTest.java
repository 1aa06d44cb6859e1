package dev.preflab.storage.datasets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.preflab.core.BadInputException;
import dev.preflab.preferences.clips.Answer;
import dev.preflab.preferences.clips.Choice;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Feedback;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.preferences.loop.Question;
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

  private LabelCsv.Contents read(String text) throws IOException {
    return LabelCsv.read(Files.writeString(folder.resolve("l.csv"), text), episodes(), _ -> {});
  }

  private static LabelCsv.Line line(
      Question.Kind kind, Answer answer, String rater, LabelCsv.Place... clips) {
    return new LabelCsv.Line(
        7, kind, List.of(clips), answer, rater, answer == Choice.SECOND ? "x" : "");
  }

  @Test
  void everyKindReadsBackAndFormulasStayText() throws IOException {
    var one = new LabelCsv.Place("=1+1", 0, 2, "");
    var other = new LabelCsv.Place("007", 1, 2, "");
    var whole = new LabelCsv.Place("007", 0, 0, "");
    var out = new StringWriter();
    LabelCsv.write(
        List.of(
            line(Question.Kind.PAIRS, Choice.SECOND, "@ann", one, other),
            line(Question.Kind.RATINGS, Choice.SKIP, "", whole),
            line(Question.Kind.RATINGS, new Answer.Score(4.5), "'=x", whole),
            line(Question.Kind.SUCCESS, new Answer.Score(0), "", one),
            line(Question.Kind.RANKINGS, new Answer.Ranks(List.of(2, 1)), "bo", one, other)),
        out);
    assertThat(out.toString()).contains("\n'=1+1,0,007,1,2,second,'@ann,");
    LabelCsv.Contents read = read(out.toString());
    Preference pair = (Preference) read.feedback().getFirst();
    assertThat(pair.second().start()).isEqualTo(1);
    assertThat(read)
        .isEqualTo(
            new LabelCsv.Contents(
                List.of(
                    new Preference(pair.first(), pair.second(), 0, "@ann"),
                    new Feedback.Rating(Clip.whole(pair.second().episode()), 4.5, "'=x"),
                    new Feedback.Success(pair.first(), false, ""),
                    new Feedback.Ranking(pair.clips(), List.of(2, 1), "bo")),
                1,
                List.of("x")));
  }

  @Test
  void ranksFormGroupsAndMarksTakeTheirUsualSpellings() throws IOException {
    assertThat(read("Episode;Rank;Group\n7;10;a\n=1+1;2,5;a\n7;1;b\n=1+1;1;b\n").feedback())
        .extracting(given -> ((Feedback.Ranking) given).ranks())
        .containsExactly(List.of(2, 1), List.of(1, 1));
    assertThat(read("episode,success\n7,TRUE\n7,no\n7,1.0\n7,\n").feedback())
        .extracting(given -> given.asRating().value())
        .containsExactly(1.0, 0.0, 1.0);
    assertThatThrownBy(() -> read("episode,rank\n7,1\n7,2\n"))
        .hasMessageContainingAll("line 3", "ranked twice");
    assertThatThrownBy(() -> read("episode,rating\n7,good\n"))
        .hasMessageContainingAll("line 2", "is not a number");
    assertThatThrownBy(() -> read("episode,stars\n7,1\n"))
        .hasMessageContaining("no column 'choice', 'rating'");
  }

  @Test
  void readsATableAsASpreadsheetSavesIt() throws IOException {
    var answer =
        (Preference)
            read("\uFEFFMy labels;;\r\n;;\r\nChoice; Second Episode;FIRST_EPISODE\r\n Tie ;7;=1+1\r\n;;\r\n")
                .feedback()
                .getFirst();
    assertThat(answer.isTie()).isTrue();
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
