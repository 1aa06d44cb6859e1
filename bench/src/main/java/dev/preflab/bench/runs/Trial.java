package dev.preflab.bench.runs;

import dev.preflab.bench.store.Key;
import dev.preflab.bench.store.Store;
import java.util.Optional;

/** One run, resolved and ready. */
public interface Trial {
  /** Returns the {@link Fingerprint} of the user's code on which the outcome depends. */
  String code();

  /** Returns the key of slow work that other runs share, if there is any. */
  default Optional<Key> preparation() {
    return Optional.empty();
  }

  /** Does that work and stores it. The runner calls it once for all the runs that share it. */
  default void prepare(Store store) {}

  Outcome run(Store store);
}
