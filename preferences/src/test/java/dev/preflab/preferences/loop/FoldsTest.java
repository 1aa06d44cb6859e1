package dev.preflab.preferences.loop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.rl.Episode;
import dev.preflab.rl.Rows;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FoldsTest {
  private final RandomGenerator random = new SplittableRandom(0);

  private Episode episode(int steps) {
    float[] values = new float[steps];
    for (int t = 0; t < steps; t++) {
      values[t] = random.nextFloat();
    }
    return new Episode(Rows.of(1, values), Rows.empty(steps));
  }

  private List<Preference> answers(int count, Supplier<Clip> clip) {
    return Stream.generate(() -> new Preference(clip.get(), clip.get(), random.nextInt(2)))
        .limit(count)
        .toList();
  }

  /** Checks by brute force that nothing is shared, and returns how many answers are tested. */
  private int tested(List<Preference> answers, BiPredicate<Clip, Clip> share) {
    List<Folds.Fold> folds = new Folds(answers).draw(4, 100, random);
    for (Folds.Fold fold : folds) {
      assertThat(fold.trained().length).isGreaterThan(answers.size() / 4);
      for (Clip held :
          Preference.clipsOf(IntStream.of(fold.tested()).mapToObj(answers::get).toList())) {
        assertThat(Preference.clipsOf(IntStream.of(fold.trained()).mapToObj(answers::get).toList()))
            .noneMatch(seen -> share.test(held, seen));
      }
    }
    int[] all = folds.stream().flatMapToInt(fold -> IntStream.of(fold.tested())).toArray();
    assertThat(all).doesNotHaveDuplicates();
    return all.length;
  }

  @Test
  void noEpisodeIsOnBothSides() {
    List<Episode> episodes = Stream.generate(() -> episode(50)).limit(25).toList();
    List<Preference> answers =
        answers(300, () -> new Clip(episodes.get(random.nextInt(25)), random.nextInt(40), 10));
    assertThat(tested(answers, (a, b) -> a.episode().equals(b.episode())))
        .isGreaterThanOrEqualTo(100);
  }

  @Test
  void copiesOfAnEpisodeAreOneEpisode() {
    List<Episode> episodes = Stream.generate(() -> episode(5)).limit(20).toList();
    List<Preference> answers =
        answers(
            80,
            () ->
                Clip.whole(
                    new Episode(episodes.get(random.nextInt(20)).observations(), Rows.empty(5))));
    assertThat(
            tested(
                answers, (a, b) -> a.episode().observations().equals(b.episode().observations())))
        .isGreaterThan(40);
  }

  @Test
  void oneLongEpisodeIsCutIntoStretches() {
    Episode only = episode(5000);
    List<Preference> answers = answers(60, () -> new Clip(only, random.nextInt(4975), 25));
    assertThat(tested(answers, (a, b) -> a.start() < b.end() && b.start() < a.end()))
        .isGreaterThan(40);
  }

  @Test
  void separatePairsAreAllTestedInAsManyFoldsAsAsked() {
    List<Preference> answers = answers(40, () -> Clip.whole(episode(5)));
    assertThat(new Folds(answers).draw(4, 100, random))
        .hasSize(4)
        .allMatch(fold -> fold.tested().length == 10 && fold.trained().length == 30);
  }
}
