package dev.preflab.experiments.bench;

import dev.preflab.core.BadInputException;
import dev.preflab.core.Names;
import dev.preflab.experiments.bench.runs.OfflineKind;
import dev.preflab.experiments.bench.runs.RunKind;
import dev.preflab.experiments.bench.runs.WaterAudit;
import dev.preflab.experiments.bench.suite.Suite;
import dev.preflab.experiments.confounds.ConfoundsKind;
import dev.preflab.experiments.online.OnlineKind;
import java.util.List;

/** The kinds of run that a suite file can name. */
final class RunKinds {
  private RunKinds() {}

  static RunKind of(Suite suite) {
    List<RunKind> kinds =
        List.of(new OfflineKind(), WaterAudit.kind(), new ConfoundsKind(), new OnlineKind());
    try {
      return Names.find("kind", suite.kind(), kinds, RunKind::name);
    } catch (BadInputException e) {
      throw new BadInputException(suite.source() + ": " + e.getMessage(), e);
    }
  }
}
