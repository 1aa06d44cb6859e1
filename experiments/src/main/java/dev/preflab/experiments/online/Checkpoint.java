package dev.preflab.experiments.online;

import dev.preflab.preferences.clips.Choice;
import java.util.List;

/**
 * What a run goes on from.
 *
 * @param roundsDone of the schedule
 * @param rounds a simulated teacher's, whose replay restores any trainer exactly; people's answers
 *     are in the label store
 */
record Checkpoint(
    Trainee.State trainee,
    LabelSchedule schedule,
    int roundsDone,
    List<Round> rounds,
    int wrongAnswers) {
  /** New clips, by their number in the archive; then questions; then fits. */
  record Round(int batch, List<Answered> questions, int fits) {}

  /** A question about two clips, which are named by their keys. */
  record Answered(String first, String second, String note, Choice choice) {}
}
