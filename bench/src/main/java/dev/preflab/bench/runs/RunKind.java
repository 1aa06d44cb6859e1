package dev.preflab.bench.runs;

import dev.preflab.core.Settings;
import dev.preflab.session.catalogue.Catalogue;

/** What the runs of a suite do. A suite file names its kind. */
public interface RunKind {
  String name();

  /**
   * Reads and checks every key of one run, quickly. The keys {@code task}, {@code method} and
   * {@code seed} are always set. The seed may change nothing else that is read.
   */
  Trial resolve(Settings settings, Catalogue catalogue);
}
