package dev.preflab.preferences.clips;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Says feedback of any kind as comparisons, to measure a reward by. No formula is trained on these.
 */
public final class Comparisons {
  /** A long ranking is compared at this many places below each clip. */
  private static final int MOST_BELOW = 3;

  private Comparisons() {}

  /**
   * Returns the comparisons that the feedback implies, about one for each thing that was said.
   * Demonstrations imply none.
   */
  public static List<Preference> of(List<? extends Feedback> feedback) {
    List<Preference> pairs = new ArrayList<>();
    Map<List<Object>, List<Feedback.Rating>> scales = new LinkedHashMap<>();
    for (Feedback given : feedback) {
      switch (given) {
        case Preference pair -> pairs.add(pair);
        case Feedback.Ranking ranking -> addRanked(ranking, pairs);
        case Feedback.Rating _, Feedback.Success _ ->
            scales
                .computeIfAbsent(List.of(given.getClass(), given.rater()), _ -> new ArrayList<>())
                .add(given.asRating());
        case Feedback.Demonstration _ -> {}
      }
    }
    scales.values().forEach(ratings -> addRated(ratings, pairs));
    return pairs;
  }

  private static void addRanked(Feedback.Ranking ranking, List<Preference> pairs) {
    List<Clip> clips = ranking.clips();
    for (int one = 0; one < clips.size(); one++) {
      for (int other = one + 1; other < Math.min(clips.size(), one + 1 + MOST_BELOW); other++) {
        int order = Integer.compare(ranking.ranks().get(other), ranking.ranks().get(one));
        pairs.add(
            new Preference(clips.get(one), clips.get(other), (1 + order) / 2.0, ranking.rater()));
      }
    }
  }

  /**
   * The lower half of one scale meets the upper half, each rating once, so that the pairs are
   * separate trials.
   */
  private static void addRated(List<Feedback.Rating> ratings, List<Preference> pairs) {
    List<Feedback.Rating> sorted =
        ratings.stream().sorted(Comparator.comparingDouble(Feedback.Rating::value)).toList();
    int half = Math.ceilDiv(sorted.size(), 2);
    for (int low = 0; low + half < sorted.size(); low++) {
      Feedback.Rating worse = sorted.get(low);
      Feedback.Rating better = sorted.get(low + half);
      if (better.value() > worse.value()) {
        pairs.add(new Preference(better.clip(), worse.clip(), 1, better.rater()));
      }
    }
  }
}
