package dev.preflab.storage.readers;

import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The columns of a file's observations, or of its actions.
 *
 * @param keyed those that an episode's key is a hash of, in that order; stored answers depend on it
 * @param flat whether they are one vector or a table's, and not the named parts of a Dict
 */
public record Columns(List<Column> all, List<Column> keyed, boolean flat) {
  public Columns map(UnaryOperator<Column> change) {
    return new Columns(all.stream().map(change).toList(), keyed, flat);
  }

  List<String> names() {
    return all.stream().map(Column::name).toList();
  }
}
