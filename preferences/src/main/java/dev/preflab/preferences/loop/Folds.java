package dev.preflab.preferences.loop;

import dev.preflab.core.Sampling;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Feedback;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.rl.Episode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Splits answers so that no fold is tested on an episode that it trained on. A reward can learn an
 * episode by heart, and would then predict every other answer about it.
 */
public final class Folds {
  /** With fewer episodes than this, long ones are cut into stretches. */
  private static final int LEAST_UNITS = 12;

  /** A stretch is this many clips long at least, so that few clips lie across two. */
  private static final int CLIPS_IN_A_STRETCH = 4;

  /** Each fold costs a fit. */
  private static final int MOST_SPLITS = 10;

  /** The answers that lie wholly inside some episodes, and those that lie wholly outside them. */
  public record Fold(int[] tested, int[] trained) {}

  private record Stretch(Object episode, long number) {}

  private final List<? extends Feedback> answers;

  /** For each answer, the episodes or stretches that it touches. */
  private final List<Set<Stretch>> touched;

  private final int units;

  public Folds(List<? extends Feedback> answers) {
    this.answers = answers;
    List<Clip> clips =
        Preference.clipsOf(answers).stream().filter(clip -> !clip.isMadeUp()).toList();
    Map<Object, Integer> ends = new HashMap<>();
    for (Clip clip : clips) {
      Episode.Place place = clip.episode().place();
      ends.merge(place.episode(), place.start() + clip.end(), Math::max);
    }
    long steps = ends.values().stream().mapToLong(end -> end).sum();
    long longestClip = clips.stream().mapToInt(Clip::length).max().orElse(1);
    long stretch =
        ends.size() >= LEAST_UNITS
            ? steps
            : Math.max(CLIPS_IN_A_STRETCH * longestClip, Math.ceilDiv(steps, LEAST_UNITS));
    touched =
        answers.stream()
            .map(
                answer ->
                    answer.clips().stream()
                        .filter(clip -> !clip.isMadeUp())
                        .flatMap(clip -> stretches(clip, stretch))
                        .collect(Collectors.toSet()))
            .toList();
    units = (int) touched.stream().flatMap(Set::stream).distinct().count();
  }

  private static Stream<Stretch> stretches(Clip clip, long length) {
    Episode.Place place = clip.episode().place();
    return LongStream.rangeClosed(
            (place.start() + clip.start()) / length, (place.start() + clip.end() - 1) / length)
        .mapToObj(number -> new Stretch(place.episode(), number));
  }

  /** Returns how many separate episodes, or stretches, the answers are about. */
  public int units() {
    return units;
  }

  /**
   * Returns the same with each long ranking as ratings on a scale of its own, which folds can
   * divide.
   */
  public static TrainingSet divisible(TrainingSet data) {
    List<Feedback> all = data.feedback();
    return data.with(
        IntStream.range(0, all.size())
            .boxed()
            .flatMap(
                i ->
                    all.get(i)
                                instanceof
                                Feedback.Ranking(
                                    List<Clip> clips,
                                    List<Integer> ranks,
                                    String rater)
                            && clips.size() > LEAST_UNITS
                        ? IntStream.range(0, clips.size())
                            .<Feedback>mapToObj(
                                place ->
                                    new Feedback.Rating(
                                        clips.get(place), -ranks.get(place), rater + " " + i))
                        : Stream.of(all.get(i)))
            .toList());
  }

  /**
   * Draws folds that each hold {@code 1 / parts} of the episodes, until enough answers are tested.
   * Ties and made-up clips are not, and no answer is tested twice.
   */
  public List<Fold> draw(int parts, int enough, RandomGenerator random) {
    List<Integer> untested =
        IntStream.of(Sampling.permutation(answers.size(), random))
            .filter(answer -> isTestable(answers.get(answer)))
            .boxed()
            .collect(Collectors.toCollection(ArrayList::new));
    List<Fold> folds = new ArrayList<>();
    int tested = 0;
    while (!untested.isEmpty() && tested < enough && folds.size() < (long) MOST_SPLITS * parts) {
      Set<Stretch> inside = gather(untested, Math.ceilDiv(units, parts));
      var fold =
          new Fold(
              untested.stream()
                  .filter(answer -> inside.containsAll(touched.get(answer)))
                  .mapToInt(answer -> answer)
                  .toArray(),
              IntStream.range(0, answers.size())
                  .filter(answer -> Collections.disjoint(inside, touched.get(answer)))
                  .toArray());
      if (fold.trained.length > 0) {
        folds.add(fold);
        tested += fold.tested.length;
      }
      untested.removeIf(answer -> inside.containsAll(touched.get(answer)));
    }
    return folds;
  }

  private static boolean isTestable(Feedback answer) {
    return answer.isRecorded()
        && !(answer instanceof Feedback.Demonstration)
        && !(answer instanceof Preference pair && pair.isTie());
  }

  /** Takes the episodes of whole answers, since a random set of episodes would hold few. */
  private Set<Stretch> gather(List<Integer> untested, int room) {
    Set<Stretch> inside = new HashSet<>(touched.get(untested.getFirst()));
    for (int answer : untested) {
      long added =
          touched.get(answer).stream().filter(stretch -> !inside.contains(stretch)).count();
      if (inside.size() + added <= room) {
        inside.addAll(touched.get(answer));
      }
    }
    return inside;
  }
}
