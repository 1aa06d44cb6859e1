package dev.preflab.labelling.desk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.preflab.core.Seeds;
import dev.preflab.core.Settings;
import dev.preflab.labelling.views.ClipView;
import dev.preflab.preferences.clips.Choice;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Clips;
import dev.preflab.preferences.loop.Exchange;
import dev.preflab.preferences.loop.Question;
import dev.preflab.preferences.loop.Recipe;
import dev.preflab.preferences.methods.Methods;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.Episode;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.rl.Rows;
import dev.preflab.rl.Spaces;
import dev.preflab.session.Schedule;
import dev.preflab.session.Session;
import dev.preflab.session.folder.RunFolder;
import dev.preflab.session.log.LabelExport;
import dev.preflab.session.log.LabelStore;
import dev.preflab.session.source.DatasetClips;
import dev.preflab.testing.Patience;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeskTest {
  @TempDir Path folder;
  private final AtomicLong millis = new AtomicLong();
  private LabelStore store;
  private RunFolder held;
  private Session session;
  private Desk desk;

  private static final Dataset DATA =
      new Dataset(
          Spaces.of(List.of("x"), new ActionSpace.None()),
          IntStream.range(0, 30)
              .mapToObj(
                  i ->
                      new RecordedEpisode(
                          "" + i, new Episode(Rows.of(1, i), Rows.empty(1)), null, null))
              .toList());

  private static float worth(Clip clip) {
    return clip.episode().observations().row(0)[0];
  }

  private void open(int budget) {
    var source = new DatasetClips("steps", DATA, Clips.whole(DATA.episodes()));
    Recipe recipe = Methods.named("baseline").recipe(Settings.defaults());
    held = RunFolder.reopen(folder, "videos");
    store = new LabelStore(held);
    session =
        new Session(
            recipe,
            source,
            store.log(source, budget, Question.Kind.PAIRS, _ -> true, List.of()),
            Schedule.of(recipe.pacing(), budget),
            new Seeds(1));
    desk =
        new Desk(
            session,
            store,
            clip -> ClipView.of(source.spaces(), clip, ""),
            new Seeds(1),
            millis::get);
  }

  @AfterEach
  void close() {
    desk.close();
    store.close();
    held.close();
  }

  private Question take(String rater) {
    return Patience.until("a question", () -> desk.question(new Seat(rater)));
  }

  private Question judge(String rater, boolean rightly) {
    Question pair = take(rater);
    millis.addAndGet(1000);
    boolean first = worth(pair.first()) > worth(pair.second());
    desk.answer(pair.id(), new Seat(rater), first == rightly ? Choice.FIRST : Choice.SECOND, "");
    return pair;
  }

  @Test
  void showsClipsInARandomOrderAndTellsTheSessionInItsOwn() {
    open(40);
    List<Question> shown = Stream.generate(() -> judge("ann", true)).limit(40).toList();
    close();
    List<Exchange> asked = session.log().exchanges();
    assertThat(
            shown.stream()
                .filter(pair -> pair.first().equals(asked.get(pair.id()).question().first()))
                .count())
        .isBetween(10L, 30L);
    open(40);
    assertThat(session.trainingSet().preferences())
        .hasSize(40)
        .allMatch(p -> (worth(p.first()) > worth(p.second())) == (p.target() == 1));
    assertThat(session.log().exchanges())
        .extracting(Exchange::choice)
        .isEqualTo(asked.stream().map(Exchange::choice).toList());
  }

  @Test
  void ratersKeepTheirOwnQuestionsUntilTheyLeave() throws InterruptedException {
    open(2);
    Question anns = take("ann");
    Question bos = take("bo");
    assertThat(take("ann")).isEqualTo(anns).isNotEqualTo(bos);
    assertThat(desk.question(new Seat("cy"))).isEmpty();
    millis.addAndGet(Raters.GONE_MILLIS - 1);
    desk.see(new Seat("ann"));
    millis.addAndGet(2);
    assertThat(take("cy")).isEqualTo(bos);
  }

  @Test
  void ratersKeepTheirQuestionsAcrossARestart() {
    open(10);
    take("ann");
    int bos = take("bo").id();
    Patience.untilTrue(
        "the holds to be stored",
        () ->
            store.showings().values().stream().filter(showing -> showing.holder() != null).count()
                == 2);
    close();
    open(10);
    assertThat(take("bo").id()).isEqualTo(bos);
  }

  @Test
  void anAnswerCountsOnceAndOnlyItsRaterMayChangeIt() {
    open(10);
    int id = take("ann").id();
    desk.answer(id, new Seat("ann"), Choice.TIE, "");
    desk.answer(id, new Seat("ann"), Choice.TIE, "");
    assertThatThrownBy(() -> desk.answer(id, new Seat("ann"), Choice.FIRST, ""))
        .isInstanceOf(Refusal.class);
    assertThatThrownBy(() -> desk.answer(id, new Seat("bo"), Choice.TIE, ""))
        .isInstanceOf(Refusal.class);
    assertThatThrownBy(() -> desk.undo(id, new Seat("bo"))).isInstanceOf(Refusal.class);
    assertThat(LabelExport.read(folder).lines()).hasSize(1);

    take("ann");
    desk.undo(id, new Seat("ann"));
    desk.undo(id, new Seat("ann"));
    assertThat(LabelExport.read(folder).lines()).isEmpty();
    assertThat(take("ann").id()).isEqualTo(id);
    desk.close();
    assertThat(session.trainingSet().preferences()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aFewPairsGoToTwoRatersWithinTheBudget(boolean alike) {
    open(60);
    for (int round = 0; round < 25; round++) {
      judge("ann", true);
      judge("bo", alike);
    }
    Status.RaterAgreement agreement = desk.status(null).agreement();
    assertThat(agreement.pairs()).isBetween(3, 6);
    assertThat(agreement.agreed()).isEqualTo(alike ? agreement.pairs() : 0);
    close();
    open(60);
    assertThat(desk.status(null).agreement()).isEqualTo(agreement);
  }

  @Test
  void aLoneRaterIsNeverAskedTwice() {
    open(30);
    assertThat(
            Stream.generate(() -> judge("ann", true))
                .limit(30)
                .map(pair -> Set.of(pair.first(), pair.second())))
        .doesNotHaveDuplicates();
    assertThat(desk.status(new Seat("ann")).finished()).isTrue();
  }

  @Test
  void aSmallerBudgetKeepsTheAnswersAndALargerOneGoesOn() throws InterruptedException {
    open(10);
    IntStream.range(0, 4).forEach(_ -> judge("ann", true));
    take("ann");
    close();
    open(3);
    assertThat(desk.status(null).finished()).isTrue();
    assertThat(desk.question(new Seat("ann"))).isEmpty();
    close();
    open(12);
    IntStream.range(0, 8).forEach(_ -> judge("ann", true));
    assertThat(LabelExport.read(folder).lines()).hasSize(12);
  }

  @Test
  void aBusySessionHoldsUpNoRater() {
    open(10);
    int id = take("ann").id();
    Patience.untilTrue("a question in stock", () -> store.showings().size() > 1);
    Session busy = session;
    synchronized (busy) {
      desk.answer(id, new Seat("ann"), Choice.FIRST, "");
      assertThat(take("ann").id()).isNotEqualTo(id);
      assertThat(desk.status(new Seat("ann")).answered()).isEqualTo(1);
    }
  }
}
