package dev.preflab.preferences.explanations;

import dev.preflab.core.Progress;
import dev.preflab.core.Sampling;
import dev.preflab.core.Seeds;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.preferences.loop.TrainingSet;
import dev.preflab.rl.Rows;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Finds what the data's own reward is made of, from answers that it would give itself. A fault in
 * it is most likely a wrong weight on one of these terms, which a few real answers can then show.
 */
final class LoggedTerms {
  private static final int CLIPS = 400;

  /**
   * Clips of nearly the same return show the small terms, so each is also compared with these
   * neighbours in rank.
   */
  private static final int NEAR = 30;

  private static final int SEARCHES_KEPT = 4;

  /**
   * The last searches, by all that they depend on. Every refit and every fold would repeat them.
   */
  private static final SequencedMap<List<Object>, List<Term>> SEARCHES = new LinkedHashMap<>();

  private LoggedTerms() {}

  static List<Term> of(TrainingSet data) {
    List<Object> source =
        List.of(
            data.spaces(),
            data.pool().stream()
                .map(
                    clip ->
                        List.of(
                            clip.episode().contentHash(),
                            clip.start(),
                            clip.length(),
                            loggedReturn(clip)))
                .toList());
    synchronized (SEARCHES) {
      List<Term> known = SEARCHES.get(source);
      if (known != null) {
        return known;
      }
    }
    List<Term> found = search(data, new Seeds(0));
    synchronized (SEARCHES) {
      SEARCHES.put(source, found);
      if (SEARCHES.size() > SEARCHES_KEPT) {
        SEARCHES.pollFirstEntry();
      }
    }
    return found;
  }

  private static double loggedReturn(Clip clip) {
    Rows seen = clip.episode().observations();
    return IntStream.range(clip.start(), clip.end())
        .mapToDouble(t -> seen.row(t)[seen.width() - 1])
        .sum();
  }

  private static List<Term> search(TrainingSet data, Seeds seeds) {
    RandomGenerator random = seeds.random("pairs");
    Map<Clip, Double> returns =
        Sampling.atMost(CLIPS, data.pool(), random).stream()
            .collect(
                Collectors.toMap(
                    clip -> clip, LoggedTerms::loggedReturn, (one, _) -> one, LinkedHashMap::new));
    List<Clip> ranked =
        returns.entrySet().stream()
            .sorted(Map.Entry.comparingByValue())
            .map(Map.Entry::getKey)
            .toList();
    List<Preference> answers = new ArrayList<>();
    for (int i = 0; i < CLIPS && ranked.size() > 1; i++) {
      int worse = random.nextInt(ranked.size() - 1);
      Clip better =
          ranked.get(
              random.nextInt(
                  worse + 1, Math.min(ranked.size(), i % 2 == 0 ? ranked.size() : worse + NEAR)));
      answers.add(
          new Preference(
              better,
              ranked.get(worse),
              Objects.equals(returns.get(better), returns.get(ranked.get(worse))) ? 0.5 : 1));
    }
    return answers.isEmpty()
        ? List.of()
        : new Explainer(new SearchSettings(false, true, false, false), seeds)
                .explain(new TrainingSet(data.spaces(), answers, data.pool()), Progress.NONE)
                .bestTerms()
                .stream()
                .filter(term -> term.form() == Term.Form.SINGLE && !term.equals(Term.CONSTANT))
                .toList();
  }
}
