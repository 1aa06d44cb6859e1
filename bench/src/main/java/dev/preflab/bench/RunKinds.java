package dev.preflab.bench;

import dev.preflab.bench.confounds.ConfoundsKind;
import dev.preflab.bench.runs.OfflineKind;
import dev.preflab.bench.runs.OnlineKind;
import dev.preflab.bench.runs.RunKind;
import dev.preflab.bench.suite.Suite;
import dev.preflab.bench.verdicts.VerdictsKind;
import dev.preflab.bench.wishes.WishesKind;
import dev.preflab.core.BadInputException;
import dev.preflab.core.Names;
import java.util.List;

/** The kinds of run that a suite file can name. */
final class RunKinds {
  private RunKinds() {}

  static RunKind of(Suite suite) {
    List<RunKind> kinds =
        List.of(
            new OfflineKind(false),
            new OfflineKind(true),
            new ConfoundsKind(),
            new WishesKind(),
            new VerdictsKind(),
            new OnlineKind());
    try {
      return Names.find("kind", suite.kind(), kinds, RunKind::name);
    } catch (BadInputException e) {
      throw new BadInputException(suite.source() + ": " + e.getMessage(), e);
    }
  }
}
