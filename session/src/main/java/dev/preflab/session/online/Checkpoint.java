package dev.preflab.session.online;

import dev.preflab.preferences.clips.Choice;
import dev.preflab.rl.Spaces;
import dev.preflab.session.Schedule;
import dev.preflab.storage.StoredFormat;
import dev.preflab.storage.Upgrades;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What a run goes on from. Its answers are in the label store.
 *
 * @param spaces those that the run began with; null if it began in release 0.1.0
 * @param roundsDone of the schedule
 * @param rounds a simulated teacher's, whose replay restores any trainer exactly
 * @param unlogged the simulated answers of release 0.1.0, which its label store may lack
 */
record Checkpoint(
    @Nullable Spaces spaces,
    Trainee.State trainee,
    Schedule schedule,
    int roundsDone,
    List<Round> rounds,
    List<Answered> unlogged) {
  static final StoredFormat FORMAT = new StoredFormat("preflab-checkpoint", 3, Checkpoint::upgrade);

  /** New clips, by their number in the archive; then questions, up to this many; then fits. */
  record Round(int batch, int asked, int fits) {}

  /** A question about two clips, which are named by their keys. */
  record Answered(String first, String second, String note, Choice choice) {}

  private static void upgrade(ObjectNode content, int version) {
    Upgrades.describePolicies(content, version);
    ((ObjectNode) content.path("trainee")).putNull("sac");
    var unlogged = content.putNull("spaces").putArray("unlogged");
    for (JsonNode round : content.path("rounds")) {
      round.path("questions").forEach(unlogged::add);
      ((ObjectNode) round).put("asked", unlogged.size());
    }
  }
}
