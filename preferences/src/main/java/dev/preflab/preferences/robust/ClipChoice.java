package dev.preflab.preferences.robust;

import dev.preflab.core.Sampling;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Feedback;
import dev.preflab.preferences.loop.Exchange;
import dev.preflab.preferences.loop.Question;
import dev.preflab.preferences.loop.Situation;
import dev.preflab.preferences.strategies.PairScore;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Chooses the clips of rankings, ratings and success marks, where the members disagree most about
 * the answer.
 */
public final class ClipChoice {
  private static final int JURY = 8;
  private static final int TRIED = 100;

  /** Ratings are taken to part the clips at these shares. */
  private static final double[] STARS = {0.15, 0.4, 0.6, 0.85};

  private ClipChoice() {}

  /** Returns the clips of each question. None is asked about again while others are left. */
  public static List<List<Clip>> of(Question.Kind kind, Situation situation) {
    List<Clip> clips = situation.candidates();
    double[][] returns = situation.beliefs().returns(clips);
    double[][] thresholds = thresholds(kind, situation, returns);
    var turns = new Turns(kind, clips, situation.log());
    List<List<Clip>> questions = new ArrayList<>();
    while (questions.size() < situation.wanted()) {
      int[] jury =
          IntStream.of(Sampling.permutation(returns[0].length, situation.random()))
              .limit(JURY)
              .toArray();
      List<double[]> rivals =
          Stream.of(thresholds)
              .map(threshold -> opinion(threshold, jury))
              .collect(Collectors.toCollection(ArrayList::new));
      questions.add(
          turns.next(
              free -> {
                int best =
                    Sampling.atMost(rivals.isEmpty() ? 1 : TRIED, free, situation.random()).stream()
                        .max(
                            Comparator.comparingDouble(
                                clip ->
                                    rivals.stream()
                                        .mapToDouble(
                                            rival ->
                                                PairScore.informationGain(
                                                    opinion(returns[clip], jury), rival))
                                        .sum()))
                        .orElseThrow();
                rivals.add(opinion(returns[best], jury));
                return best;
              }));
    }
    return questions;
  }

  /** The same before there is a reward. */
  public static List<List<Clip>> atRandom(
      Question.Kind kind, List<Clip> clips, List<Exchange> log, int count, RandomGenerator random) {
    var turns = new Turns(kind, clips, log);
    return Stream.generate(() -> turns.next(free -> free.get(random.nextInt(free.size()))))
        .limit(count)
        .toList();
  }

  /** How often each clip has been in a question of one kind. */
  private static final class Turns {
    private final List<Clip> clips;
    private final int size;
    private final long[] asked;

    Turns(Question.Kind kind, List<Clip> clips, List<Exchange> log) {
      this.clips = clips;
      size = Math.min(kind.clips(), clips.size());
      Map<Clip, Long> counts =
          log.stream()
              .map(Exchange::question)
              .filter(question -> question.kind() == kind)
              .flatMap(question -> question.clips().stream())
              .collect(Collectors.groupingBy(clip -> clip, Collectors.counting()));
      asked = clips.stream().mapToLong(clip -> counts.getOrDefault(clip, 0L)).toArray();
    }

    /** Has each clip of a question picked from those that were asked about least. */
    List<Clip> next(ToIntFunction<List<Integer>> pick) {
      List<Integer> chosen = new ArrayList<>();
      while (chosen.size() < size) {
        List<Integer> others =
            IntStream.range(0, asked.length)
                .filter(clip -> !chosen.contains(clip))
                .boxed()
                .toList();
        long fewest = others.stream().mapToLong(clip -> asked[clip]).min().orElseThrow();
        chosen.add(pick.applyAsInt(others.stream().filter(clip -> asked[clip] == fewest).toList()));
        asked[chosen.getLast()]++;
      }
      return chosen.stream().map(clips::get).toList();
    }
  }

  private static double[] opinion(double[] members, int[] jury) {
    return IntStream.of(jury).mapToDouble(member -> members[member]).toArray();
  }

  /**
   * A mark compares a clip with the returns at which the answer changes. Each member has its own.
   */
  private static double[][] thresholds(
      Question.Kind kind, Situation situation, double[][] returns) {
    List<Feedback.Rating> marks =
        situation.log().stream()
            .flatMap(exchange -> exchange.feedback().stream())
            .filter(Feedback.Success.class::isInstance)
            .map(Feedback::asRating)
            .toList();
    boolean marked = kind == Question.Kind.SUCCESS && !marks.isEmpty();
    double[][] among =
        marked
            ? situation.beliefs().returns(marks.stream().map(Feedback.Rating::clip).toList())
            : returns;
    double[] shares =
        marked
            ? new double[] {
              1 - marks.stream().mapToDouble(Feedback.Rating::value).average().orElseThrow()
            }
            : kind == Question.Kind.RANKINGS ? new double[0] : STARS;
    double[][] thresholds = new double[shares.length][returns[0].length];
    for (int member = 0; member < returns[0].length; member++) {
      int own = member;
      double[] sorted = Stream.of(among).mapToDouble(row -> row[own]).sorted().toArray();
      for (int i = 0; i < shares.length; i++) {
        int above = (int) Math.round(shares[i] * sorted.length);
        thresholds[i][member] =
            (sorted[Math.max(0, above - 1)] + sorted[Math.min(sorted.length - 1, above)]) / 2;
      }
    }
    return thresholds;
  }
}
