package dev.preflab.labelling.review;

import dev.preflab.labelling.views.ClipViews;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.formula.Clause;
import dev.preflab.preferences.formula.FormulaReward;
import dev.preflab.preferences.formula.FormulaText;
import dev.preflab.preferences.formula.Subject;
import dev.preflab.preferences.model.InputEncoding;
import dev.preflab.preferences.model.RewardModel;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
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
        terms(model),
        stability(answers, returns),
        scored(worstFirst.reversed().subList(0, shown), returns),
        scored(worstFirst.subList(0, shown), returns));
  }

  /** The same without the clips, which would have to be drawn. */
  Review.@Nullable Stability stability(RewardModel model, int answers) {
    return stability(answers, model.evaluator().returns(clips));
  }

  private static List<Review.Term> terms(RewardModel model) {
    List<FormulaText.Line> lines = FormulaText.lines(model);
    List<Clause> clauses = model instanceof FormulaReward formula ? formula.clauses() : List.of();
    List<String> names = clauses.isEmpty() ? List.of() : InputEncoding.raw(model.spaces()).names();
    return IntStream.range(0, lines.size())
        .mapToObj(
            i ->
                new Review.Term(
                    lines.get(i),
                    i < clauses.size() ? Subject.of(clauses.get(i).features(), names) : null))
        .toList();
  }

  private List<Review.ScoredClip> scored(List<Integer> chosen, double[] returns) {
    chosen.forEach(i -> views.prepare(clips.get(i)));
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
    OptionalDouble unchanged = sameOrder(earlier.getValue(), returns);
    return unchanged.isEmpty()
        ? null
        : new Review.Stability(answers - earlier.getKey(), unchanged.getAsDouble());
  }

  /**
   * Returns how many of the pairs that now differ by over half a deviation were in that order
   * before. Clips that are nearly equal swap places at every fit, and it does not matter.
   */
  static OptionalDouble sameOrder(double[] before, double[] now) {
    double mean = DoubleStream.of(now).average().orElseThrow();
    double gap =
        Math.sqrt(
                DoubleStream.of(now)
                    .map(value -> (value - mean) * (value - mean))
                    .average()
                    .orElseThrow())
            / 2;
    long apart = 0;
    long same = 0;
    for (int i = 0; i < now.length; i++) {
      for (int j = 0; j < now.length; j++) {
        if (now[i] - now[j] > gap) {
          apart++;
          same += before[i] > before[j] ? 1 : 0;
        }
      }
    }
    return apart == 0 ? OptionalDouble.empty() : OptionalDouble.of((double) same / apart);
  }
}
