package dev.preflab.experiments.bench.runs;

import dev.preflab.core.BadInputException;
import dev.preflab.core.Seeds;
import dev.preflab.experiments.folder.LearnedReward;
import dev.preflab.experiments.offline.OfflineRun;
import dev.preflab.experiments.offline.RunScores;
import dev.preflab.preferences.audit.Auditor;
import dev.preflab.preferences.loop.TrainingSet;
import java.util.Map;
import java.util.TreeMap;

/** Checks the audit against the planner: does it call water suspect when the reward is confused? */
public final class WaterAudit {
  private WaterAudit() {}

  public static RunKind kind() {
    return new OfflineKind("audit", WaterAudit::measure);
  }

  private static Map<String, Double> measure(OfflineRun run) {
    RunScores scores = run.scores();
    if (scores.plannerReturn() == null || scores.optimalReturn() == null) {
      throw new BadInputException("the audit suite needs a grid task, which has a planner");
    }
    LearnedReward reward = run.reward();
    var answers = new TrainingSet(reward.dataset().spaces(), reward.answers(), reward.pool());
    boolean flagged =
        Auditor.audit(reward.model(), answers, null, new Seeds(0)).suspects().stream()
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
