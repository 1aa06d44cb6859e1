package dev.preflab.rl.offpolicy;

import dev.preflab.rl.RecordedEpisode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one iteration did. Its figures are means over the updates, and 0 before the first.
 *
 * @param steps environment steps since the start of training
 * @param episodes those that ended in this iteration, in order
 * @param valueLoss the critics' squared error, in scaled rewards
 * @param value the critics' estimate of the replayed steps, in scaled rewards
 * @param entropy of the whole action, scaled to lie from -1 to 1
 * @param temperature the weight of the entropy in the actor's loss, at the iteration's end
 */
public record SacIteration(
    long steps,
    List<RecordedEpisode> episodes,
    double valueLoss,
    double value,
    double entropy,
    double temperature) {
  /** Returns the mean over the episodes that ended in this iteration, or null if none did. */
  public @Nullable Double trueReturn() {
    return episodes.isEmpty()
        ? null
        : episodes.stream().mapToDouble(RecordedEpisode::trueReturn).sum() / episodes.size();
  }
}
