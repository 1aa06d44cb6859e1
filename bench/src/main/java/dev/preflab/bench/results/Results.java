package dev.preflab.bench.results;

import dev.preflab.bench.store.Store;
import dev.preflab.bench.suite.Cell;
import dev.preflab.bench.suite.Grid;
import dev.preflab.bench.suite.Suite;
import dev.preflab.core.Names;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Gatherers;

/**
 * What the store holds of a suite.
 *
 * @param rows each has one cell for each method, in the suite's order
 */
public record Results(Suite suite, List<List<CellResult>> rows) {
  public static Results read(Grid grid, Store store) {
    Suite suite = grid.suite();
    List<List<Cell>> rows =
        grid.cells().stream()
            .gather(Gatherers.windowFixed(suite.methods().variants().size()))
            .toList();
    return new Results(suite, rows.parallelStream().map(row -> readRow(row, grid, store)).toList());
  }

  private static List<CellResult> readRow(List<Cell> row, Grid grid, Store store) {
    Cell baselineCell = Names.find("method", grid.suite().baseline(), row, Cell::method);
    CellResult baseline = new CellReader(baselineCell, grid, store).result(null);
    return row.stream()
        .map(
            cell ->
                cell.equals(baselineCell)
                    ? baseline
                    : new CellReader(cell, grid, store).result(baseline))
        .toList();
  }

  public List<CellResult> cells() {
    return rows.stream().flatMap(List::stream).toList();
  }

  /** Returns the names of the scores, the main one first. */
  public List<String> scoreNames() {
    return names(CellResult::scores);
  }

  public List<String> metricNames() {
    return names(CellResult::metrics);
  }

  /** Returns the keys that any cell has in this one of its maps, in order of appearance. */
  public List<String> names(Function<CellResult, Map<String, ?>> map) {
    return cells().stream().flatMap(cell -> map.apply(cell).keySet().stream()).distinct().toList();
  }
}
