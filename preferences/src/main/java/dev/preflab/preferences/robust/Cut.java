package dev.preflab.preferences.robust;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.Settings;
import dev.preflab.preferences.clips.BradleyTerry;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Feedback;
import dev.preflab.preferences.explanations.EpisodeScores;
import dev.preflab.preferences.loop.AskedPairs;
import dev.preflab.preferences.loop.Pacing;
import dev.preflab.preferences.loop.Proposal;
import dev.preflab.preferences.loop.Recipe;
import dev.preflab.preferences.loop.Situation;
import dev.preflab.preferences.loop.Strategy;
import dev.preflab.rl.Episode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How many of the worst episodes are to be dropped: the key {@code drop}. As a strategy, it asks
 * what says most about which those are.
 *
 * @param setting a number, or a percentage; "" for no cut
 */
public record Cut(String setting) implements Strategy {
  public static final String KEY = "drop";
  private static final int DRAWS = 200;
  private static final int TRIED = 400;

  /** The cut is in doubt from the start, so few questions are left to chance. */
  private static final Pacing PACING = new Pacing(0.1, 18, 1);

  public Cut {
    require(
        setting.matches("|\\d{1,9}|\\d{1,2}(\\.\\d+)?%"),
        "--drop is a number of episodes, or a share such as 20%, not '" + setting + "'");
  }

  public static Cut from(Settings settings) {
    return new Cut(
        settings.get(
            KEY,
            "",
            "How many of the worst episodes will be dropped, as a number or a percentage. Questions then aim at that cut."));
  }

  public boolean isSet() {
    return !setting.isEmpty();
  }

  /** Returns how many of so many episodes that is. */
  public int of(int episodes) {
    int count =
        setting.endsWith("%")
            ? (int) Math.round(episodes * Double.parseDouble(setting.replace("%", "")) / 100)
            : Integer.parseInt(setting);
    require(
        count < episodes,
        "--drop %s would leave none of the %d episodes".formatted(setting, episodes));
    return count;
  }

  /**
   * Returns a method with its questions aimed at the cut among so many episodes, if there is one.
   */
  public Recipe aim(Recipe recipe, int episodes) {
    return !isSet() || of(episodes) == 0
        ? recipe
        : new Recipe(
            recipe.name(),
            PACING,
            new Cut(String.format(Locale.ROOT, "%.5f%%", 100.0 * of(episodes) / episodes)),
            recipe.trainer(),
            recipe.kind());
  }

  @Override
  public List<Proposal> propose(Situation situation) {
    List<Clip> clips = situation.candidates();
    List<Feedback> answers =
        situation.log().stream().flatMap(exchange -> exchange.feedback().stream()).toList();
    if (answers.isEmpty()) {
      return List.of();
    }
    Map<Episode, Integer> places =
        IntStream.range(0, clips.size())
            .boxed()
            .collect(Collectors.toMap(i -> clips.get(i).episode(), i -> i, (one, _) -> one));
    EpisodeScores.Ranking ranking =
        EpisodeScores.of(
            situation.beliefs().reward(),
            answers,
            clip -> places.getOrDefault(clip.episode(), -1),
            clips.stream().map(Clip::episode).toList(),
            DRAWS,
            situation.random());
    List<BitSet> worst = ranking.worst(Math.max(1, of(clips.size())));
    double[] chances = ranking.chances(worst);
    double[] doubts =
        DoubleStream.of(chances)
            .map(chance -> chance * (1 - chance) + 0.1 / clips.size())
            .toArray();
    AskedPairs asked = situation.askedPairs();
    // What is open will tell about its episodes, so other questions go to others.
    Set<Clip> busy =
        situation.log().stream()
            .filter(exchange -> exchange.answer() == null)
            .flatMap(exchange -> exchange.question().clips().stream())
            .collect(Collectors.toCollection(HashSet::new));
    List<Proposal> proposals = new ArrayList<>();
    for (int[] pair :
        Stream.generate(
                () ->
                    new int[] {pick(doubts, situation.random()), pick(doubts, situation.random())})
            .limit(TRIED)
            .filter(pair -> pair[0] != pair[1])
            .map(pair -> Map.entry(pair, gain(pair, ranking.draws(), worst, chances)))
            .sorted(Map.Entry.<int[], Double>comparingByValue().reversed())
            .map(Map.Entry::getKey)
            .toList()) {
      List<Clip> both = List.of(clips.get(pair[0]), clips.get(pair[1]));
      if (proposals.size() < situation.wanted()
          && Collections.disjoint(busy, both)
          && asked.add(both.getFirst(), both.getLast())) {
        proposals.add(new Proposal(both.getFirst(), both.getLast()));
        busy.addAll(both);
      }
    }
    return proposals;
  }

  private static int pick(double[] weights, RandomGenerator random) {
    double left = random.nextDouble() * DoubleStream.of(weights).sum();
    int picked = 0;
    while (picked < weights.length - 1 && left >= weights[picked]) {
      left -= weights[picked++];
    }
    return picked;
  }

  /**
   * Returns how much an answer can be expected to lower the variance of whether each of the two is
   * dropped.
   */
  private static double gain(int[] pair, double[][] draws, List<BitSet> worst, double[] chances) {
    double[] firsts =
        Stream.of(draws)
            .mapToDouble(scores -> BradleyTerry.probability(scores[pair[0]] - scores[pair[1]]))
            .toArray();
    double first = DoubleStream.of(firsts).average().orElseThrow();
    return IntStream.of(pair)
            .mapToDouble(
                episode ->
                    Math.pow(
                        IntStream.range(0, DRAWS)
                                    .filter(draw -> worst.get(draw).get(episode))
                                    .mapToDouble(draw -> firsts[draw])
                                    .sum()
                                / DRAWS
                            - first * chances[episode],
                        2))
            .sum()
        / (first * (1 - first) + 0.01);
  }
}
