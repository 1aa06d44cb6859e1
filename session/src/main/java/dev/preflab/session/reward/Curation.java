package dev.preflab.session.reward;

import dev.preflab.core.Seeds;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Feedback;
import dev.preflab.preferences.explanations.EpisodeScores;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.Episode;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.storage.Evidence;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;

/** Whole episodes, worst first, by a reward and by what was said of each. */
public record Curation(List<Place> worstFirst, int dropped) {
  private static final int DRAWS = 400;

  /**
   * An episode's place.
   *
   * @param number where it is in the data
   * @param score about the mean; an episode that leads by 1 is preferred with probability
   *     sigmoid(1)
   * @param chance that it is truly among those to drop
   * @param answers how many were about it
   */
  public record Place(int number, double score, double uncertainty, double chance, int answers) {}

  /** Ranks data. Answers count for the episodes of the same name and steps. */
  public static Curation of(StoredReward reward, boolean explains, Dataset data, int dropped) {
    List<RecordedEpisode> episodes = data.recorded();
    Map<String, Integer> numbers =
        IntStream.range(0, episodes.size())
            .boxed()
            .collect(Collectors.toMap(i -> episodes.get(i).id(), i -> i));
    Evidence evidence = reward.evidence();
    Map<Episode, Integer> owners = new HashMap<>();
    for (Clip clip : evidence.data().labelled()) {
      Evidence.Place place = evidence.placeOf(clip);
      // Answers that came with --from have their folder's name before the episode's.
      Stream.of(place.episode(), place.episode().replaceFirst(".*:", ""))
          .map(numbers::get)
          .filter(
              number ->
                  number != null && holds(episodes.get(number).episode(), place.start(), clip))
          .findFirst()
          .ifPresent(number -> owners.put(clip.episode(), number));
    }
    List<Feedback> answers = evidence.data().feedback();
    EpisodeScores.Ranking ranking =
        EpisodeScores.of(
            explains || owners.isEmpty() ? reward.saved().model() : null,
            answers,
            clip -> owners.getOrDefault(clip.episode(), -1),
            data.episodes(),
            DRAWS,
            new Seeds(0).random());
    double[] chances = ranking.chances(ranking.worst(dropped));
    int[] counts = new int[episodes.size()];
    answers.forEach(
        answer ->
            answer.clips().stream()
                .map(clip -> owners.get(clip.episode()))
                .filter(Objects::nonNull)
                .distinct()
                .forEach(number -> counts[number]++));
    return new Curation(
        IntStream.range(0, episodes.size())
            .mapToObj(
                i ->
                    new Place(
                        i,
                        ranking.means()[i],
                        Math.sqrt(
                            StatUtils.variance(
                                Stream.of(ranking.draws()).mapToDouble(draw -> draw[i]).toArray())),
                        chances[i],
                        counts[i]))
            .sorted(Comparator.comparingDouble(Place::score))
            .toList(),
        dropped);
  }

  /** An encoder's results vary in their last digits from one device to another. */
  private static boolean holds(Episode episode, int start, Clip clip) {
    if (start + clip.length() > episode.length()) {
      return false;
    }
    float[] own = episode.observations().row(start + clip.length() - 1);
    float[] judged = clip.episode().observations().row(clip.end() - 1);
    return IntStream.range(0, own.length).mapToDouble(i -> Math.pow(own[i] - judged[i], 2)).sum()
        <= 1e-3 * IntStream.range(0, own.length).mapToDouble(i -> own[i] * own[i]).sum();
  }
}
