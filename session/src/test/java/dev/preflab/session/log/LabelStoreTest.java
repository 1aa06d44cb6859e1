package dev.preflab.session.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.preflab.core.BadInputException;
import dev.preflab.preferences.clips.Answer;
import dev.preflab.preferences.clips.Choice;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.loop.Exchange;
import dev.preflab.preferences.loop.Proposal;
import dev.preflab.preferences.loop.Question;
import dev.preflab.rl.Episode;
import dev.preflab.rl.Rows;
import dev.preflab.session.Toy;
import dev.preflab.session.folder.RunFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LabelStoreTest {
  @TempDir Path folder;

  private final Toy toy = Toy.of(6, 5, 2, 0, Toy::gaussian, row -> row[0]);

  private void withStore(Path path, Consumer<LabelStore> use) {
    try (RunFolder held = RunFolder.reopen(path, "videos");
        var store = new LabelStore(held)) {
      use.accept(store);
    }
  }

  private AnswerLog log(LabelStore store) {
    return store.log(toy.source(), 100, Question.Kind.PAIRS, _ -> true, List.of());
  }

  private List<Proposal> pairs(int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> new Proposal(toy.clips().get(i), toy.clips().get(i + 1), "note " + i))
        .toList();
  }

  @Test
  void theLastWordOnEachQuestionStands() {
    Path odd = folder.resolve("odd name?#%");
    List<Exchange> before = new ArrayList<>();
    withStore(
        odd,
        store -> {
          AnswerLog log = log(store);
          log.open(pairs(3));
          log.answer(0, "ann", Choice.FIRST, "");
          log.answer(1, "ann", Choice.TIE, "");
          log.answer(2, "bo", Choice.SKIP, "");
          log.answer(0, "ann", null, "");
          log.answer(1, "ann", null, "");
          log.answer(0, "ann", Choice.SECOND, "");
          before.addAll(log.exchanges());
          assertThat(LabelExport.read(odd).csv())
              .endsWith("e2,0,e3,0,5,skip,bo\ne0,0,e1,0,5,second,ann\n");
        });
    withStore(odd, store -> assertThat(log(store).exchanges()).isEqualTo(before));
  }

  @Test
  void keepsQuestionsAndAnswersOfEveryKind() {
    List<Exchange> before = new ArrayList<>();
    withStore(
        folder,
        store -> {
          AnswerLog log = log(store);
          BiConsumer<Question, Answer> ask =
              (question, answer) -> log.answer(log.repeat(question, "").id(), "ann", answer, "");
          ask.accept(
              new Question(0, Question.Kind.RANKINGS, toy.clips().subList(0, 3), ""),
              new Answer.Ranks(List.of(2, 1, 2)));
          ask.accept(
              new Question(0, Question.Kind.RATINGS, toy.clips().subList(0, 1), ""),
              new Answer.Score(-3.5));
          ask.accept(
              new Question(0, Question.Kind.SUCCESS, toy.clips().subList(1, 2), ""),
              new Answer.Score(1));
          before.addAll(log.exchanges());
        });
    withStore(folder, store -> assertThat(log(store).exchanges()).hasSize(3).isEqualTo(before));
  }

  @Test
  void aFailedWriteKeepsNothingAndHarmsNothing() {
    withStore(
        folder,
        store -> {
          AnswerLog log = log(store);
          Clip stranger = Clip.whole(new Episode(Rows.of(2, 0, 0), Rows.empty(1)));
          assertThatThrownBy(
                  () -> log.open(List.of(pairs(1).getFirst(), new Proposal(stranger, stranger))))
              .isInstanceOf(RuntimeException.class);
          assertThat(store.isEmpty()).isTrue();
          assertThat(log.open(pairs(1)).getFirst().id()).isZero();
        });
  }

  @Test
  void refusesAStoreFromANewerRelease() {
    withStore(folder, _ -> {});
    try (var database = new Database(folder.resolve(RunFolder.LABELS))) {
      database.execute("PRAGMA user_version = 99");
    }
    assertThatThrownBy(() -> withStore(folder, _ -> {}))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("newer preflab");
  }

  @Test
  void leavesAnotherKindOfFileAlone() throws IOException {
    Path file = Files.writeString(folder.resolve(RunFolder.LABELS), "my notes, ".repeat(100));
    assertThatThrownBy(() -> withStore(folder, _ -> {}))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("not a label store");
    assertThat(file).hasContent("my notes, ".repeat(100));
  }

  @Test
  void admitsOneWriterAndKeepsItsTokenToItsOwner() throws IOException {
    List<String> tokens = new ArrayList<>();
    withStore(
        folder,
        _ ->
            assertThatThrownBy(() -> withStore(folder, _ -> {}))
                .hasMessageContaining("another preflab"));
    Stream.of(folder, folder, folder.resolve("other"))
        .forEach(path -> withStore(path, store -> tokens.add(store.token())));
    assertThat(tokens.get(0)).isEqualTo(tokens.get(1)).hasSize(32).isNotEqualTo(tokens.get(2));
    assertThat(Files.getPosixFilePermissions(folder.resolve(RunFolder.LABELS)))
        .allMatch(p -> p.name().startsWith("OWNER"));
  }
}
