package dev.preflab.labelling.session;

import dev.preflab.preferences.audit.Audit;
import java.util.Optional;

/** Writes a labelling's results into its folder. Both methods are called in the background. */
@FunctionalInterface
public interface Keeper {
  void save(Fit fit);

  /**
   * Audits the reward that was saved last, and writes its report. This is slow, so it is called
   * less often, and {@link #save} may be called again before it returns.
   */
  default Optional<Audit> report() {
    return Optional.empty();
  }
}
