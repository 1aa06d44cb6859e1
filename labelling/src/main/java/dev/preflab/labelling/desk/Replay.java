package dev.preflab.labelling.desk;

import dev.preflab.labelling.store.EpisodeIndex;
import dev.preflab.labelling.store.LabelStore;
import dev.preflab.labelling.store.StoredAnswer;
import dev.preflab.labelling.store.StoredQuestion;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.loop.Learner;
import dev.preflab.preferences.loop.LogEntry;
import dev.preflab.preferences.loop.Question;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Restores a learner and a board from the store.
 *
 * @param nextId the first id that no stored question has
 * @param setAside how many answers are about episodes that are gone; they stay in the store
 */
record Replay(int nextId, int setAside) {
  static Replay restore(
      LabelStore store,
      EpisodeIndex episodes,
      Learner learner,
      Board board,
      QuestionSource source) {
    store.rename(episodes::nameOfKey);
    Predicate<StoredQuestion> usable =
        question ->
            episodes.find(question.first()).isPresent()
                && episodes.find(question.second()).isPresent();
    List<StoredAnswer> stored = store.answers();
    List<StoredAnswer> answers =
        stored.stream().filter(answer -> usable.test(answer.question())).toList();
    Set<Integer> answered =
        answers.stream().map(answer -> answer.question().id()).collect(Collectors.toSet());
    Map<Integer, String> holders = store.holders();
    List<StoredQuestion> questions = store.questions();

    Map<Integer, Card> cards = new HashMap<>();
    // The budget may be smaller than it was, and then leaves room for fewer open questions.
    int room = learner.budget() - answers.size();
    for (StoredQuestion question : questions.stream().filter(usable).toList()) {
      boolean isOpen = !answered.contains(question.id());
      if (isOpen && room-- <= 0) {
        continue;
      }
      Card card =
          new Card(
              question.id(),
              asAsked(question, learner.asked(), episodes),
              question.swapped(),
              cards.get(question.repeats()));
      learner.apply(new LogEntry.Asked(card.question));
      cards.put(card.id, card);
      board.add(card);
      if (isOpen) {
        source.prepare(card.question.first());
        source.prepare(card.question.second());
        Optional.ofNullable(holders.get(card.id)).ifPresent(rater -> board.hold(card, rater));
      }
    }
    for (StoredAnswer answer : answers) {
      board.restore(
          board.card(answer.question().id()), new Card.Answer(answer.rater(), answer.choice()));
    }
    board.takeEntries().forEach(learner::apply);
    return new Replay(
        questions.isEmpty() ? 0 : questions.getLast().id() + 1, stored.size() - answers.size());
  }

  private static Question asAsked(StoredQuestion question, int id, EpisodeIndex episodes) {
    Clip first = episodes.find(question.first()).orElseThrow();
    Clip second = episodes.find(question.second()).orElseThrow();
    return question.swapped()
        ? new Question(id, second, first, question.note())
        : new Question(id, first, second, question.note());
  }
}
