package dev.preflab.bench;

import dev.preflab.bench.store.Key;
import dev.preflab.bench.suite.Cell;
import dev.preflab.bench.suite.Grid;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;

/** One seed of one cell. */
record Run(Cell cell, long seed) {
  /** Lists them seed by seed, so that an interrupted suite has something in every cell. */
  static List<Run> all(Grid grid) {
    Set<Key> seen = new HashSet<>();
    List<Cell> cells = grid.cells().stream().filter(cell -> seen.add(cell.key())).toList();
    return LongStream.of(grid.seeds())
        .boxed()
        .flatMap(seed -> cells.stream().map(cell -> new Run(cell, seed)))
        .toList();
  }

  Key key() {
    return cell.key(seed);
  }

  /** Returns a name that is the same wherever the code and the settings are. */
  String name() {
    return key().fileName();
  }

  Tally.Failure failure(String message) {
    return new Tally.Failure(cell.task(), cell.axes(), cell.method(), seed, message);
  }

  String warning(String message) {
    return "%s on %s, seed %d, failed: %s".formatted(cell.method(), cell.rowName(), seed, message);
  }
}
