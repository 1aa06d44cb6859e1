package dev.preflab.labelling.desk;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Chooses the pairs that go to two raters, and counts how often they agree. */
final class SecondOpinions {
  /** One question in this many repeats a pair: about ten in the default budget. */
  private static final int SPACING = 10;

  /** The search is frequent, so it looks no further back than this. */
  private static final int RECENT = 1000;

  private final List<Card> repeats = new ArrayList<>();

  void add(Card repeat) {
    requireNonNull(repeat.original).repeated = true;
    repeats.add(repeat);
  }

  /** Returns the latest pair that someone other than this rater has judged, if a repeat is due. */
  Optional<Card> due(List<Card> cards, String rater) {
    boolean oneIsInStock =
        repeats.stream().anyMatch(card -> card.answer == null && card.holder == null);
    if (oneIsInStock || (repeats.size() + 1) * SPACING > cards.size() + SPACING / 2) {
      return Optional.empty();
    }
    return cards.reversed().stream()
        .limit(RECENT)
        .filter(card -> card.original == null && !card.repeated)
        .filter(card -> card.opinion().isPresent() && !card.answeredBy(rater))
        .findFirst();
  }

  Status.RaterAgreement agreement() {
    int pairs = 0;
    int agreed = 0;
    for (Card repeat : repeats) {
      Card original = requireNonNull(repeat.original);
      Card.Said first = original.opinion().orElse(null);
      Card.Said second = repeat.opinion().orElse(null);
      if (first != null && second != null && !first.rater().equals(second.rater())) {
        pairs++;
        agreed += first.answer().equals(second.answer()) ? 1 : 0;
      }
    }
    return new Status.RaterAgreement(pairs, agreed);
  }
}
