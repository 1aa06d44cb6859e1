package dev.preflab.labelling.review;

import dev.preflab.labelling.views.ClipViews;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.model.RewardModel;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reviews one reward after another on the same clips. One thread uses it at a time. */
public final class Reviewer {
  private static final int SHOWN = 3;

  /** A single answer rarely moves a reward, so it is compared with one this much older. */
  private static final int ANSWERS_APART = 10;

  private final List<Clip> clips;
  private final ClipViews views;

  /** The clips' returns under earlier rewards, by their number of answers. */
  private final TreeMap<Integer, double[]> history = new TreeMap<>();

  /** Takes the clips to judge by: a few thousand at most, since every pair is compared. */
  public Reviewer(List<Clip> clips, ClipViews views) {
    this.clips = List.copyOf(clips);
    this.views = views;
  }

  public Review review(RewardModel model, int answers) {
    double[] returns = model.evaluator().returns(clips);
    List<Integer> worstFirst =
        IntStream.range(0, clips.size())
            .boxed()
            .sorted(Comparator.comparingDouble(i -> returns[i]))
            .toList();
    int shown = Math.min(SHOWN, clips.size() / 2);
    return new Review(
        answers,
        List.of(),
        List.of(),
        stability(answers, returns),
        scored(worstFirst.reversed().subList(0, shown), returns),
        scored(worstFirst.subList(0, shown), returns),
        null);
  }

  private List<Review.ScoredClip> scored(List<Integer> chosen, double[] returns) {
    return chosen.stream()
        .map(i -> new Review.ScoredClip(returns[i], views.show(clips.get(i))))
        .toList();
  }

  private Review.@Nullable Stability stability(int answers, double[] returns) {
    history.tailMap(answers).clear();
    history.put(answers, returns);
    Map.Entry<Integer, double[]> earlier = history.floorEntry(answers - ANSWERS_APART);
    if (earlier == null) {
      return null;
    }
    history.headMap(earlier.getKey()).clear();
    return new Review.Stability(answers - earlier.getKey(), sameOrder(earlier.getValue(), returns));
  }

  static double sameOrder(double[] before, double[] after) {
    long same = 0;
    for (int i = 0; i < after.length; i++) {
      for (int j = 0; j < i; j++) {
        same += Double.compare(before[i], before[j]) == Double.compare(after[i], after[j]) ? 1 : 0;
      }
    }
    return same / (after.length * (after.length - 1) / 2.0);
  }
}
