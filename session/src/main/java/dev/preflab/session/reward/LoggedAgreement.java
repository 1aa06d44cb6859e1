package dev.preflab.session.reward;

import static java.util.Objects.requireNonNull;

import dev.preflab.core.Figures;
import dev.preflab.preferences.audit.Finding;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.preferences.model.Agreement;
import dev.preflab.storage.Evidence;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * How well the data's own reward predicts the answers that are not ties.
 *
 * @param misses the answers that it gets most wrong, the worst first
 */
record LoggedAgreement(int answers, double share, List<Preference> misses) {
  private static final int MOST_MISSES = 20;

  /** Below this, it differs from what the raters want by more than their usual slips. */
  private static final double SOUND = 0.8;

  static Optional<LoggedAgreement> of(Evidence evidence) {
    List<Preference> answers =
        evidence.data().comparisons().stream()
            .filter(
                answer ->
                    !answer.isTie()
                        && answer.clips().stream()
                            .allMatch(clip -> evidence.trueRewards().containsKey(clip.episode())))
            .toList();
    double[] leads =
        answers.stream()
            .mapToDouble(answer -> sum(evidence, answer.first()) - sum(evidence, answer.second()))
            .toArray();
    IntToDoubleFunction merit = i -> leads[i] * Math.signum(answers.get(i).target() - 0.5);
    List<Preference> misses =
        IntStream.range(0, leads.length)
            .filter(i -> merit.applyAsDouble(i) < 0)
            .boxed()
            .sorted(Comparator.comparingDouble(merit::applyAsDouble))
            .limit(MOST_MISSES)
            .map(answers::get)
            .toList();
    return answers.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new LoggedAgreement(answers.size(), Agreement.of(leads, answers).accuracy(), misses));
  }

  private static double sum(Evidence evidence, Clip clip) {
    float[] rewards = requireNonNull(evidence.trueRewards().get(clip.episode()));
    return IntStream.range(clip.start(), clip.end()).mapToDouble(t -> rewards[t]).sum();
  }

  Finding finding(boolean repaired) {
    return new Finding(
        Finding.Severity.LOGGED,
        "The data's own reward agrees with %s of %d answers.%s"
            .formatted(
                Figures.percent(share),
                answers,
                share < SOUND && !repaired
                    ? " With --repair, preflab learns a correction to it."
                    : ""));
  }
}
