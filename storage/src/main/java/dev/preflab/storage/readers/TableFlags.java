package dev.preflab.storage.readers;

import dev.preflab.storage.csv.CsvText;
import dev.preflab.storage.csv.TableRow;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Reads a table's flags. A column with a less usual name is one only if all its cells can be. */
final class TableFlags {
  private static final Set<String> YES = Set.of("true", "yes", "t", "y", "[true]", "[ true]");
  private static final Set<String> NO = Set.of("false", "no", "f", "n", "[false]", "nan", "none");

  private record Flag(String name, int column, Role role, BitSet set) {}

  private final List<Flag> flags = new ArrayList<>();
  private int rows;

  TableFlags(List<String> names) {
    Role.flagsAmong(names)
        .forEach(
            (name, role) -> flags.add(new Flag(name, names.indexOf(name), role, new BitSet())));
  }

  void add(TableRow row) {
    flags.removeIf(flag -> !read(flag, row));
    rows++;
  }

  private boolean read(Flag flag, TableRow row) {
    double value = row.isBlank(flag.column) ? 0 : row.numberOrNaN(flag.column);
    if (value == 0 || value == 1) {
      flag.set.set(rows, value == 1);
      return true;
    }
    String word = row.text(flag.column).toLowerCase(Locale.ROOT);
    flag.set.set(rows, YES.contains(word));
    boolean known = YES.contains(word) || NO.contains(word);
    if (!known && Bookkeeping.includes(flag.name)) {
      throw row.error(
          flag.column, CsvText.quote(row.text(flag.column)) + " is not true, false, 1 or 0");
    }
    return known;
  }

  List<String> names() {
    return flags.stream().map(Flag::name).toList();
  }

  EpisodeEnds ends() {
    var ends = new EpisodeEnds();
    flags.forEach(flag -> ends.add(flag.role, flag.set, rows));
    return ends;
  }
}
