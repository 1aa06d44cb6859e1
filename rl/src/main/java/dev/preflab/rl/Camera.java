package dev.preflab.rl;

import dev.preflab.core.BadInputException;
import dev.preflab.core.Seeds;
import java.util.List;

/**
 * Draws steps that were taken earlier, by replaying their seed and actions. Drawing is far slower
 * than stepping, so training never draws.
 */
public interface Camera extends AutoCloseable {
  /**
   * Where a stretch of steps came from.
   *
   * @param seeds what the environment was last reset with
   * @param actions all that this copy has taken since, to the end of the stretch
   */
  record Take(Seeds seeds, int copy, Rows.Floats actions) {}

  /** Returns how many steps to show in a second. */
  double stepsPerSecond();

  /**
   * Returns JPEG pictures spread evenly over the last steps of a take.
   *
   * @param observations what was seen at those steps, which the replay must reproduce exactly
   * @throws BadInputException if the environment cannot draw, or replays otherwise
   */
  List<byte[]> film(Take take, Rows observations, int mostFrames);

  /** Ends any filming in progress. */
  @Override
  void close();
}
