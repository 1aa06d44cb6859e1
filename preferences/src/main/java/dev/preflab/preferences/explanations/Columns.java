package dev.preflab.preferences.explanations;

import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.model.InputEncoding;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.LoggedReward;
import dev.preflab.rl.Spaces;
import dev.preflab.rl.VideoColumns;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.random.RandomGenerator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The inputs that vary, and the groups that they plausibly form. */
final class Columns {
  /** In all, over the columns, so many values are sampled at most. */
  private static final int MOST_VALUES = 1 << 20;

  private static final int MOST_STEPS = 4096;
  private static final int CORRELATED_STEPS = 128;
  private static final Pattern WORD = Pattern.compile("\\d+|\\p{Lu}?\\p{Ll}+|\\p{Lu}+");

  private static final Pattern AXIS =
      Pattern.compile("\\d+|.|(?i:v[xyz]|roll|pitch|yaw|left|right)");
  private static final Pattern NUMBERED = Pattern.compile("obs_\\d+|.*\\d\\d");

  private static final int LONG_LIST = 4;

  private final List<Spread> spreads;
  private final int[] varying;
  private final int observed;
  private final BitSet barred = new BitSet();
  private final float[][] steps;
  private final List<Integer> actions;
  private final boolean named;
  private final List<VideoColumns.Block> video;

  /**
   * Each group, with whether it is a plain one: the actions, the axes of one thing, or a long list
   * of namesakes.
   */
  private final Map<List<Integer>, Boolean> groups = new LinkedHashMap<>();

  Columns(Spaces spaces, List<Clip> clips, List<String> struck, RandomGenerator random) {
    InputEncoding raw = InputEncoding.raw(spaces);
    float[][] values = sample(raw, clips, random);
    observed = spaces.observationSize();
    // The data's own reward enters as it is, and never in a shape or a group.
    barred.set(observed - 1, LoggedReward.isIn(spaces));
    List<String> names = raw.names();
    video = VideoColumns.blocks(names);
    barred.or(VideoColumns.among(names));
    IntStream.range(0, values.length)
        .filter(column -> struck.contains(names.get(column)))
        .forEach(barred::set);
    int every = Math.ceilDiv(values[0].length, CORRELATED_STEPS);
    steps = new float[values.length][values[0].length / every];
    IntStream.range(0, values.length)
        .forEach(
            column ->
                IntStream.range(0, steps[column].length)
                    .forEach(i -> steps[column][i] = values[column][i * every]));
    spreads = Stream.of(values).parallel().map(Spread::of).toList();
    varying = IntStream.range(0, values.length).filter(this::varies).toArray();
    actions =
        spaces.actions() instanceof ActionSpace.Continuous
            ? IntStream.of(varying).filter(column -> column >= observed).boxed().toList()
            : List.of();
    named =
        names.stream()
            .limit(observed)
            .noneMatch(name -> NUMBERED.matcher(name).matches() && !VideoColumns.includes(name));
    groups.put(actions, true);
    addNamesakes(names);
    addLookalikes();
    groups
        .keySet()
        .removeIf(
            group ->
                group.size() < 2 || group.stream().allMatch(column -> spread(column).isBinary()));
  }

  private static float[][] sample(InputEncoding raw, List<Clip> clips, RandomGenerator random) {
    long left = clips.stream().mapToLong(Clip::length).sum();
    float[][] values =
        new float[raw.size()]
            [(int) Math.min(left, Math.clamp(MOST_VALUES / raw.size(), 256, MOST_STEPS))];
    float[] row = new float[raw.size()];
    int taken = 0;
    for (Clip clip : clips) {
      for (int t = clip.start(); t < clip.end(); t++) {
        // Selection sampling: exactly as many steps as fit, each equally likely.
        if (random.nextLong(left--) < values[0].length - taken) {
          raw.encode(clip.episode(), t, row);
          for (int column = 0; column < row.length; column++) {
            values[column][taken] = row[column];
          }
          taken++;
        }
      }
    }
    return values;
  }

  /** Groups the names that differ in one word, such as hand_x and hand_y. */
  private void addNamesakes(List<String> names) {
    Map<String, Map<Integer, String>> byStem = new LinkedHashMap<>();
    for (int column : varying) {
      String name = names.get(column);
      WORD.matcher(name)
          .results()
          .forEach(
              word ->
                  byStem
                      .computeIfAbsent(
                          name.substring(0, word.start()) + "*" + name.substring(word.end()),
                          _ -> new TreeMap<>())
                      .put(column, word.group()));
    }
    byStem.forEach(
        (stem, words) -> {
          if (stem.chars().anyMatch(Character::isLetter)) {
            groups.merge(
                List.copyOf(words.keySet()), words.size() >= LONG_LIST, Boolean::logicalOr);
            groups.put(
                words.keySet().stream()
                    .filter(column -> AXIS.matcher(words.get(column)).matches())
                    .toList(),
                true);
          }
        });
  }

  /** Groups the columns that fill the same range, as actions do wherever they stand. */
  private void addLookalikes() {
    Map<Long, List<Integer>> byReach = new LinkedHashMap<>();
    IntStream.of(varying)
        .forEach(
            column -> {
              Spread spread = spread(column);
              if (spread.spansZero()) {
                byReach
                    .computeIfAbsent(
                        Math.round(
                            10 * Math.log(Math.max(-spread.quantile(0), spread.quantile(1)))),
                        _ -> new ArrayList<>())
                    .add(column);
              }
            });
    byReach
        .values()
        .forEach(
            alike ->
                groups.merge(
                    alike,
                    !named && alike.getLast() - alike.getFirst() < alike.size(),
                    Boolean::logicalOr));
  }

  int[] varying() {
    return varying;
  }

  int count() {
    return varying.length;
  }

  int observed() {
    return observed;
  }

  double correlation(int one, int other) {
    Spread first = spread(one);
    Spread second = spread(other);
    double sum = 0;
    for (int i = 0; i < steps[one].length; i++) {
      sum += (steps[one][i] - first.mean()) * (double) (steps[other][i] - second.mean());
    }
    return first.varies() && second.varies()
        ? Math.clamp(sum / steps[one].length / first.deviation() / second.deviation(), -1, 1)
        : 0;
  }

  boolean varies(int column) {
    return column >= 0 && !barred.get(column) && column < spreads.size() && spread(column).varies();
  }

  Spread spread(int column) {
    return spreads.get(column);
  }

  List<Integer> actions() {
    return actions;
  }

  List<VideoColumns.Block> video() {
    return video;
  }

  /** Returns the groups that the actions, the names or the ranges point to. */
  Set<List<Integer>> groups() {
    return groups.keySet();
  }

  /**
   * Says whether a group is one that people would write down, and not merely one that they could.
   */
  boolean isPlain(List<Integer> group) {
    return groups.getOrDefault(group, false);
  }

  /**
   * Says whether the columns have names, which say more of what belongs together than their order
   * does.
   */
  boolean areNamed() {
    return named;
  }

  /**
   * Returns the neighbours from this column on, if there are so many, and all could be in one unit.
   */
  Optional<List<Integer>> run(int first, int size) {
    double least = Double.POSITIVE_INFINITY;
    double most = 0;
    for (int column = first; column < first + size; column++) {
      if (!varies(column) || spread(column).isBinary()) {
        return Optional.empty();
      }
      least = Math.min(least, spread(column).deviation());
      most = Math.max(most, spread(column).deviation());
    }
    return most > 100 * least
        ? Optional.empty()
        : Optional.of(IntStream.range(first, first + size).boxed().toList());
  }
}
