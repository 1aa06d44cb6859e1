package dev.preflab.labelling.desk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.preflab.core.Seeds;
import dev.preflab.labelling.Walks;
import dev.preflab.labelling.store.EpisodeIndex;
import dev.preflab.labelling.store.LabelStore;
import dev.preflab.preferences.clips.Choice;
import dev.preflab.preferences.clips.Clips;
import dev.preflab.preferences.loop.Exchange;
import dev.preflab.preferences.loop.Learner;
import dev.preflab.rl.Dataset;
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
  private Learner learner;
  private Desk desk;

  private void open(int budget) {
    Dataset data = Walks.first(30);
    store = LabelStore.open(folder);
    learner =
        new Learner(
            Walks.recipe("baseline"),
            data.spaces(),
            Clips.whole(data.episodes()),
            budget,
            new Seeds(1));
    desk =
        new Desk(
            store,
            EpisodeIndex.of(data, data.keys()),
            learner,
            demand -> learner.ask(demand.shortfall()),
            new Seeds(1),
            millis::get);
  }

  @AfterEach
  void close() {
    desk.close();
    store.close();
  }

  private Pair take(String rater) {
    return Patience.until("a question", () -> desk.question(rater));
  }

  private Pair judge(String rater, boolean rightly) {
    Pair pair = take(rater);
    millis.addAndGet(1000);
    boolean first = Walks.worth(pair.first()) > Walks.worth(pair.second());
    desk.answer(pair.id(), rater, first == rightly ? Choice.FIRST : Choice.SECOND);
    return pair;
  }

  @Test
  void showsClipsInARandomOrderAndTellsTheLearnerInItsOwn() {
    open(40);
    List<Pair> shown = Stream.generate(() -> judge("ann", true)).limit(40).toList();
    close();
    List<Exchange> asked = learner.exchanges();
    assertThat(
            shown.stream()
                .filter(pair -> pair.first().equals(asked.get(pair.id()).question().first()))
                .count())
        .isBetween(10L, 30L);
    open(40);
    assertThat(learner.answers())
        .hasSize(40)
        .allMatch(p -> (Walks.worth(p.first()) > Walks.worth(p.second())) == (p.target() == 1));
    assertThat(learner.exchanges())
        .extracting(Exchange::choice)
        .isEqualTo(asked.stream().map(Exchange::choice).toList());
  }

  @Test
  void ratersKeepTheirOwnQuestionsUntilTheyLeave() throws InterruptedException {
    open(2);
    Pair anns = take("ann");
    Pair bos = take("bo");
    assertThat(take("ann")).isEqualTo(anns).isNotEqualTo(bos);
    assertThat(desk.question("cy")).isEmpty();
    millis.addAndGet(Raters.GONE_MILLIS - 1);
    desk.see("ann");
    millis.addAndGet(2);
    assertThat(take("cy")).isEqualTo(bos);
  }

  @Test
  void ratersKeepTheirQuestionsAcrossARestart() {
    open(10);
    take("ann");
    int bos = take("bo").id();
    Patience.untilTrue("the holds to be stored", () -> store.holders().size() == 2);
    close();
    open(10);
    assertThat(take("bo").id()).isEqualTo(bos);
  }

  @Test
  void anAnswerCountsOnceAndOnlyItsRaterMayChangeIt() {
    open(10);
    int id = take("ann").id();
    desk.answer(id, "ann", Choice.TIE);
    desk.answer(id, "ann", Choice.TIE);
    assertThatThrownBy(() -> desk.answer(id, "ann", Choice.FIRST)).isInstanceOf(Refusal.class);
    assertThatThrownBy(() -> desk.answer(id, "bo", Choice.TIE)).isInstanceOf(Refusal.class);
    assertThatThrownBy(() -> desk.undo(id, "bo")).isInstanceOf(Refusal.class);
    assertThat(store.answers()).hasSize(1);

    take("ann");
    desk.undo(id, "ann");
    desk.undo(id, "ann");
    assertThat(store.answers()).isEmpty();
    assertThat(take("ann").id()).isEqualTo(id);
    desk.close();
    assertThat(learner.answers()).isEmpty();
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
    assertThat(desk.status("ann").finished()).isTrue();
  }

  @Test
  void aSmallerBudgetKeepsTheAnswersAndALargerOneGoesOn() throws InterruptedException {
    open(10);
    IntStream.range(0, 4).forEach(_ -> judge("ann", true));
    take("ann");
    close();
    open(3);
    assertThat(desk.status(null).finished()).isTrue();
    assertThat(desk.question("ann")).isEmpty();
    close();
    open(12);
    IntStream.range(0, 8).forEach(_ -> judge("ann", true));
    assertThat(store.answers()).hasSize(12);
  }

  @Test
  void aBusyLearnerHoldsUpNoRater() {
    open(10);
    int id = take("ann").id();
    Patience.untilTrue("a question in stock", () -> store.questions().size() > 1);
    Learner busy = learner;
    synchronized (busy) {
      desk.answer(id, "ann", Choice.FIRST);
      assertThat(take("ann").id()).isNotEqualTo(id);
      assertThat(desk.status("ann").answered()).isEqualTo(1);
    }
  }
}
