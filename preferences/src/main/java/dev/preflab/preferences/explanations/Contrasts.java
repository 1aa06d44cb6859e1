package dev.preflab.preferences.explanations;

import dev.preflab.core.Sampling;
import dev.preflab.core.Seeds;
import dev.preflab.preferences.clips.BradleyTerry;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Feedback;
import dev.preflab.preferences.clips.Preference;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Feedback of every kind as statements about rows. A row is a weighted sum of clips' returns, its
 * lead: for a comparison the first less the second, and for a rating the clip less the mean of all
 * on that scale.
 */
final class Contrasts {
  static final int NONE = -1;

  /** Cut 0 is the margin within which a comparison ties, and this stands for its negative. */
  static final int MINUS_MARGIN = -2;

  private static final int MOST_LEVELS = 10;

  /** A ranking of more clips is taken as ratings by place, as its pairs would be too many. */
  private static final int MOST_RANKED = 8;

  /** A rater with fewer ratings, or past so many raters, shares a scale with the others. */
  private static final int LEAST_FOR_A_SCALE = 10;

  private static final int MOST_SCALES = 12;

  private static final int MOST_DEMONSTRATIONS = 50;
  private static final int STRETCH_STEPS = 25;

  /**
   * The lead of a demonstration's end over its start, in nats. Its stretches rise evenly in
   * between.
   */
  private static final double PROGRESS = 16;

  private static final int OTHERS_PER_DEMONSTRATION = 4;

  /**
   * The lead lies between two cuts of a scale, either of which may be {@link #NONE}: the cumulative
   * logit model. With ties it is Rao and Kupper's, and without them Bradley and Terry's.
   *
   * @param chance the probability of this answer at random
   */
  record Band(int row, int lower, int upper, int scale, int rater, double chance) {}

  /** A comparison that says itself how sure it is. */
  record Soft(int row, double target, int scale) {}

  /**
   * One clip of a ranking is chosen over those from {@code worse} on: a stage of the Plackett-Luce
   * model. The ranking has a row for each two of its clips, since the model's curvature is diagonal
   * in those.
   */
  record Stage(int firstRow, int size, int chosen, int worse, int rater) {
    int row(int better, int other) {
      return firstRow + better * size - better * (better + 1) / 2 + other - better - 1;
    }
  }

  /** A place on a scale. Those of one {@code group} are taken about their own mean. */
  private record Mark(Clip clip, double value, int rater, Object group) {}

  final List<Band> bands = new ArrayList<>();
  final List<Soft> softs = new ArrayList<>();
  final List<Stage> stages = new ArrayList<>();

  /**
   * Where each cut would lie if no column said anything, and its scale. Scale 0 is that of
   * comparisons.
   */
  final List<Double> firstCuts = new ArrayList<>(List.of(0.0));

  final List<Integer> scaleOfCut = new ArrayList<>(List.of(0));

  private final Map<Clip, Integer> clips = new LinkedHashMap<>();
  private final Map<String, Integer> raters = new LinkedHashMap<>();

  /**
   * A row is one side less another, and a side is a weighted sum of clips. Many rows may share one.
   */
  private record Side(int[] clips, float weight) {}

  private final List<Side> sides = new ArrayList<>();
  private final Map<List<Object>, Integer> sideNumbers = new HashMap<>();
  private final IntStream.Builder ends = IntStream.builder();
  private final int[] sidesOfRows;
  private int rows;
  private boolean lengthsDiffer;

  /** Demonstrations are taken to beat the pool's other clips. */
  Contrasts(List<Feedback> feedback, List<Clip> pool) {
    List<Preference> pairs =
        feedback.stream().filter(Preference.class::isInstance).map(Preference.class::cast).toList();
    // Among probabilities, a half is one too, and no tie.
    boolean soft = pairs.stream().anyMatch(pair -> BradleyTerry.isSoft(pair.target()));
    boolean ties = !soft && pairs.stream().anyMatch(Preference::isTie);
    firstCuts.set(0, ties ? 0.3 : 0);
    pairs.forEach(pair -> addPair(pair, soft, ties));
    Map<Object, List<Mark>> scales = new LinkedHashMap<>();
    BiConsumer<Object, Mark> mark =
        (scale, placed) -> scales.computeIfAbsent(scale, _ -> new ArrayList<>()).add(placed);
    Map<Feedback, Object> ownScales = scalesOf(feedback);
    for (Feedback given : feedback) {
      if (given instanceof Feedback.Ranking ranking && ranking.clips().size() <= MOST_RANKED) {
        addRanking(ranking);
      } else if (given
          instanceof Feedback.Ranking(List<Clip> ranked, List<Integer> ranks, String rater)) {
        for (int i = 0; i < ranked.size(); i++) {
          int own = ranks.get(i);
          mark.accept(
              Feedback.Ranking.class,
              new Mark(
                  ranked.get(i),
                  ranks.stream().filter(rank -> rank > own).count() / (double) ranks.size(),
                  rater(rater),
                  ranked));
        }
      } else if (ownScales.containsKey(given)) {
        mark.accept(
            ownScales.get(given),
            new Mark(given.clips().getFirst(), given.asRating().value(), rater(given.rater()), ""));
      }
    }
    scales.values().forEach(this::addScale);
    addDemonstrations(
        feedback.stream()
            .filter(Feedback.Demonstration.class::isInstance)
            .map(shown -> shown.clips().getFirst())
            .toList(),
        pool);
    if (rows == 0) {
      // Ratings that are all alike say nothing, and so does this.
      Clip any = feedback.getFirst().clips().getFirst();
      softs.add(new Soft(row(any, any), 0.5, 0));
    }
    sidesOfRows = ends.build().toArray();
  }

  private int rater(String name) {
    return raters.computeIfAbsent(name, _ -> raters.size());
  }

  private int side(List<Clip> members, float weight) {
    return sideNumbers.computeIfAbsent(
        List.of(members, weight),
        _ -> {
          sides.add(
              new Side(
                  members.stream()
                      .mapToInt(clip -> clips.computeIfAbsent(clip, _ -> clips.size()))
                      .toArray(),
                  weight));
          return sides.size() - 1;
        });
  }

  private int row(int side, int less) {
    ends.add(side).add(less);
    return rows++;
  }

  private int row(Clip one, Clip other) {
    lengthsDiffer |= one.length() != other.length();
    return row(side(List.of(one), 1), side(List.of(other), 1));
  }

  private void addPair(Preference pair, boolean soft, boolean ties) {
    int row = row(pair.first(), pair.second());
    double target = pair.target();
    if (soft && target > 0 && target < 1) {
      softs.add(new Soft(row, target, 0));
    } else {
      bands.add(
          new Band(
              row,
              target == 1 ? 0 : target == 0 ? NONE : MINUS_MARGIN,
              target == 1 ? NONE : target == 0 ? MINUS_MARGIN : 0,
              0,
              rater(pair.rater()),
              ties ? 1.0 / 3 : 0.5));
    }
  }

  private void addRanking(Feedback.Ranking ranking) {
    List<Integer> order =
        IntStream.range(0, ranking.clips().size())
            .boxed()
            .sorted(Comparator.comparing(ranking.ranks()::get))
            .toList();
    int firstRow = rows;
    for (int place = 0; place < order.size(); place++) {
      int own = order.get(place);
      order
          .subList(place + 1, order.size())
          .forEach(other -> row(ranking.clips().get(own), ranking.clips().get(other)));
      int worse =
          (int) ranking.ranks().stream().filter(rank -> rank <= ranking.ranks().get(own)).count();
      if (worse < order.size()) {
        stages.add(new Stage(firstRow, order.size(), place, worse, rater(ranking.rater())));
      }
    }
  }

  /** Returns the scale of each rating and success mark. */
  private static Map<Feedback, Object> scalesOf(List<Feedback> feedback) {
    Map<List<Object>, List<Feedback>> byRater =
        feedback.stream()
            .filter(given -> given instanceof Feedback.Rating || given instanceof Feedback.Success)
            .collect(
                Collectors.groupingBy(
                    given -> List.of(given.getClass(), given.rater()),
                    LinkedHashMap::new,
                    Collectors.toList()));
    List<List<Feedback>> busiest =
        byRater.values().stream().sorted(Comparator.comparingInt(own -> -own.size())).toList();
    Map<Feedback, Object> scales = new HashMap<>();
    for (int i = 0; i < busiest.size(); i++) {
      for (Feedback given : busiest.get(i)) {
        scales.put(
            given,
            i < MOST_SCALES && busiest.get(i).size() >= LEAST_FOR_A_SCALE ? i : given.getClass());
      }
    }
    return scales;
  }

  /**
   * A demonstration makes progress from stretch to stretch, and its steps beat those of other
   * episodes. Each of the two is trusted as far as it holds.
   */
  private void addDemonstrations(List<Clip> all, List<Clip> pool) {
    RandomGenerator random = new Seeds(0).random();
    Set<Object> shown =
        all.stream().map(clip -> clip.episode().place().episode()).collect(Collectors.toSet());
    List<Clip> others =
        all.isEmpty()
            ? all
            : pool.stream()
                .filter(clip -> !shown.contains(clip.episode().place().episode()))
                .toList();
    int length =
        Math.clamp(
            all.stream().mapToInt(Clip::length).min().orElse(0) / MOST_LEVELS, 1, STRETCH_STEPS);
    for (Clip clip : Sampling.atMost(MOST_DEMONSTRATIONS, all, random)) {
      List<Clip> stretches =
          IntStream.range(0, MOST_LEVELS)
              .mapToObj(
                  level ->
                      new Clip(
                          clip.episode(),
                          clip.start() + level * (clip.length() - length) / (MOST_LEVELS - 1),
                          length))
              .toList();
      for (int level = 0; level < MOST_LEVELS; level++) {
        softs.add(
            new Soft(
                row(side(List.of(stretches.get(level)), 1), side(stretches, 1f / MOST_LEVELS)),
                BradleyTerry.probability(PROGRESS * (level / (MOST_LEVELS - 1.0) - 0.5)),
                scales() - 1));
      }
      for (Clip other : Sampling.atMost(OTHERS_PER_DEMONSTRATION, others, random)) {
        bands.add(
            new Band(
                row(
                    side(stretches, 1f / MOST_LEVELS),
                    side(List.of(other), (float) length / other.length())),
                0,
                NONE,
                0,
                rater("\nothers"),
                0.5));
      }
    }
  }

  /** Each value is a level or, of many values, each tenth of them. */
  private void addScale(List<Mark> marks) {
    double[] sorted = marks.stream().mapToDouble(Mark::value).sorted().toArray();
    double[] distinct = DoubleStream.of(sorted).distinct().toArray();
    double[] floors =
        distinct.length <= MOST_LEVELS
            ? distinct
            : IntStream.range(0, MOST_LEVELS)
                .mapToDouble(level -> sorted[level * sorted.length / MOST_LEVELS])
                .distinct()
                .toArray();
    if (floors.length < 2) {
      return;
    }
    double[] below =
        DoubleStream.concat(
                DoubleStream.of(floors)
                    .map(
                        floor ->
                            DoubleStream.of(sorted).filter(value -> value < floor).count()
                                / (double) sorted.length),
                DoubleStream.of(1))
            .toArray();
    int scale = scaleOfCut.getLast() + 1;
    int firstCut = firstCuts.size();
    for (int level = 1; level < floors.length; level++) {
      firstCuts.add(Math.log(below[level] / (1 - below[level])));
      scaleOfCut.add(scale);
    }
    for (List<Mark> group :
        marks.stream()
            .collect(Collectors.groupingBy(Mark::group, LinkedHashMap::new, Collectors.toList()))
            .values()) {
      int mean = side(group.stream().map(Mark::clip).toList(), 1f / group.size());
      for (Mark mark : group) {
        int level = (int) DoubleStream.of(floors).filter(floor -> floor <= mark.value).count() - 1;
        lengthsDiffer |= mark.clip.length() != group.getFirst().clip.length();
        bands.add(
            new Band(
                row(side(List.of(mark.clip), 1), mean),
                level == 0 ? NONE : firstCut + level - 1,
                level == floors.length - 1 ? NONE : firstCut + level,
                scale,
                mark.rater,
                below[level + 1] - below[level]));
      }
    }
  }

  int rows() {
    return rows;
  }

  /** Returns how many scales there are. The last is that of demonstrations' progress. */
  int scales() {
    return scaleOfCut.getLast() + 2;
  }

  List<Clip> clips() {
    return List.copyOf(clips.keySet());
  }

  /**
   * Returns the raters' names by their numbers. What demonstrations say goes under two names that
   * begin with a line break.
   */
  List<String> raters() {
    return List.copyOf(raters.keySet());
  }

  boolean hasTies() {
    return firstCuts.getFirst() > 0;
  }

  /** Says whether a constant for each step would move any lead. */
  boolean lengthsDiffer() {
    return lengthsDiffer;
  }

  /** Returns each row's lead, given a value for each clip. */
  float[] leads(float[] byClip, float scale) {
    float[] sums = new float[sides.size()];
    for (int side = 0; side < sums.length; side++) {
      Side own = sides.get(side);
      for (int clip : own.clips) {
        sums[side] += own.weight * byClip[clip];
      }
    }
    float[] leads = new float[rows];
    for (int row = 0; row < rows; row++) {
      leads[row] = (sums[sidesOfRows[2 * row]] - sums[sidesOfRows[2 * row + 1]]) * scale;
    }
    return leads;
  }

  /** The transpose of {@link #leads}. */
  float[] byClip(double[] rowValues) {
    float[] sums = new float[sides.size()];
    for (int row = 0; row < rows; row++) {
      sums[sidesOfRows[2 * row]] += (float) rowValues[row];
      sums[sidesOfRows[2 * row + 1]] -= (float) rowValues[row];
    }
    float[] values = new float[clips.size()];
    for (int side = 0; side < sums.length; side++) {
      for (int clip : sides.get(side).clips) {
        values[clip] += sides.get(side).weight * sums[side];
      }
    }
    return values;
  }
}
