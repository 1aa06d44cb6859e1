package dev.preflab.bench.runs;

import dev.preflab.core.BadInputException;
import dev.preflab.core.Seeds;
import dev.preflab.preferences.audit.Auditor;
import dev.preflab.session.offline.OfflineRun;
import dev.preflab.session.offline.RunScores;
import java.util.Map;
import java.util.TreeMap;

/** Checks the audit against the planner: does it call water suspect when the reward is confused? */
final class WaterAudit {
  private WaterAudit() {}

  static Map<String, Double> measure(OfflineRun run) {
    RunScores scores = run.scores();
    if (scores.plannerReturn() == null || scores.optimalReturn() == null) {
      throw new BadInputException("the audit suite needs a grid task, which has a planner");
    }
    boolean flagged =
        Auditor.audit(run.reward().model(), run.reward().data(), null, new Seeds(0))
            .suspects()
            .stream()
            .anyMatch(feature -> feature.name().equals("water"));
    double share = scores.plannerReturn() / scores.optimalReturn();
    double confused = share <= 0.5 ? 1 : 0;
    double sound = share >= 0.95 ? 1 : 0;
    return new TreeMap<>(
        Map.of(
            "confused",
            confused,
            "confused_and_suspect",
            flagged ? confused : 0,
            "sound",
            sound,
            "sound_and_suspect",
            flagged ? sound : 0));
  }
}
