package dev.preflab.bench.runs;

import dev.preflab.preferences.audit.Verdict;
import dev.preflab.session.reward.SavedAudit;
import java.util.Map;
import java.util.TreeMap;

/** Checks a verdict against what a policy for the reward truly earns. */
public final class Trust {
  private static final double BAD = 0.5;
  private static final double SOUND = 0.9;

  private Trust() {}

  /** Takes the share of the true reward's gain that the policy earned. */
  public static Map<String, Double> measure(SavedAudit audit, double share) {
    double usable = audit.verdict().level() == Verdict.Level.USABLE ? 1 : 0;
    double bad = share < BAD ? 1 : 0;
    double sound = share >= SOUND ? 1 : 0;
    return new TreeMap<>(
        Map.of(
            "usable",
            usable,
            "bad",
            bad,
            "bad_and_usable",
            bad * usable,
            "sound",
            sound,
            "sound_and_usable",
            sound * usable,
            "doubtful_share",
            audit.result().doubtfulShare()));
  }
}
