package dev.preflab.bench.wishes;

import static java.util.Objects.requireNonNull;

import dev.preflab.core.Seeds;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Clips;
import dev.preflab.preferences.teachers.Judgement;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.Episode;
import dev.preflab.rl.LoggedReward;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.session.source.DatasetClips;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A log as the learner gets it, in two halves that share no episode.
 *
 * @param worth of every clip, by the wish
 */
record Split(DatasetClips training, List<Clip> fresh, Map<Clip, Double> worth) {
  private static final int CLIPS_IN_A_HALF = 500;

  /** Takes the wish that the log's own reward states, if the learner is to repair that. */
  static Split of(Wish wish, @Nullable Wish stated, Dataset log, Seeds seeds) {
    RandomGenerator random = seeds.random("split");
    List<Episode> episodes =
        log.episodes().stream()
            .filter(episode -> episode.length() >= wish.clipLength())
            .collect(Collectors.toCollection(ArrayList::new));
    Collections.shuffle(episodes, random);
    int half = episodes.size() / 2;
    List<Clip> asked = clips(episodes.subList(0, half), wish.clipLength(), random);
    List<Clip> all =
        Stream.concat(
                asked.stream(),
                clips(episodes.subList(half, episodes.size()), wish.clipLength(), random).stream())
            .toList();
    double[] values = wish.worth(log.spaces(), all);

    Map<Episode, Episode> shown = new LinkedHashMap<>();
    episodes.forEach(episode -> shown.put(episode, wish.shown(log.spaces(), episode)));
    List<Clip> seen =
        new ArrayList<>(
            all.stream()
                .map(
                    clip ->
                        new Clip(
                            requireNonNull(shown.get(clip.episode())), clip.start(), clip.length()))
                .toList());
    if (stated != null) {
      double[] logged = stated.worth(log.spaces(), all);
      IntStream.range(0, logged.length).forEach(i -> seen.set(i, rewarded(seen.get(i), logged[i])));
    }
    Map<Clip, Double> worth = new HashMap<>();
    IntStream.range(0, values.length).forEach(i -> worth.put(seen.get(i), values[i]));
    var data =
        new Dataset(
            stated == null
                ? wish.shown(log.spaces())
                : LoggedReward.addTo(wish.shown(log.spaces())),
            seen.stream()
                .limit(asked.size())
                .map(Clip::episode)
                .distinct()
                .map(episode -> new RecordedEpisode("", episode, null, null))
                .toList());
    return new Split(
        new DatasetClips(wish.name(), data, seen.subList(0, asked.size())),
        seen.subList(asked.size(), seen.size()),
        worth);
  }

  /** Returns a clip whose steps share this logged reward evenly. */
  private static Clip rewarded(Clip clip, double sum) {
    float[] rewards = new float[clip.episode().length()];
    Arrays.fill(rewards, (float) (sum / clip.length()));
    return new Clip(LoggedReward.addTo(clip.episode(), rewards), clip.start(), clip.length());
  }

  private static List<Clip> clips(List<Episode> episodes, int length, RandomGenerator random) {
    return length == 0
        ? Clips.whole(episodes)
        : random.ints(CLIPS_IN_A_HALF, 0, episodes.size()).mapToObj(episodes::get).toList().stream()
            .map(
                episode -> new Clip(episode, random.nextInt(episode.length() - length + 1), length))
            .distinct()
            .toList();
  }

  double worth(Clip clip) {
    return requireNonNull(worth.get(clip));
  }

  /**
   * Returns it as a goal: a clip is worth 1 if a simulated teacher would call it a success, and
   * else 0.
   */
  Split asGoal() {
    double[] seen = training.clips().stream().mapToDouble(this::worth).sorted().toArray();
    Map<Clip, Double> marks = new HashMap<>();
    worth.forEach((clip, value) -> marks.put(clip, Judgement.succeeds(value, seen) ? 1.0 : 0));
    return new Split(training, fresh, marks);
  }

  /** Returns the share of all fresh pairs that these returns of the fresh clips order rightly. */
  double accuracy(double[] learned) {
    double[] truth = fresh.stream().mapToDouble(this::worth).toArray();
    double agreement = 0;
    int pairs = 0;
    for (int i = 0; i < truth.length; i++) {
      for (int j = 0; j < i; j++) {
        agreement += Math.signum(truth[i] - truth[j]) * Math.signum(learned[i] - learned[j]);
        pairs += truth[i] == truth[j] ? 0 : 1;
      }
    }
    return (1 + agreement / pairs) / 2;
  }
}
