package dev.preflab.app;

import dev.preflab.storage.datasets.ColumnChoice;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose among a file's columns. */
final class ColumnOptions {
  @Option(
      names = "--columns",
      order = 70,
      split = ",",
      paramLabel = "NAME",
      description = "Use only these columns or features; * matches anything.")
  private @Nullable List<String> columns;

  @Option(
      names = "--exclude",
      order = 71,
      split = ",",
      paramLabel = "NAME",
      description = "Leave these columns or features out; * matches anything.")
  private @Nullable List<String> exclude;

  /** Returns a command's own keys and values, followed by these options'. */
  @Nullable Object[] after(@Nullable Object... keysAndValues) {
    List<@Nullable Object> all = new ArrayList<>(Arrays.asList(keysAndValues));
    all.addAll(
        Arrays.asList(
            ColumnChoice.COLUMNS_KEY, joined(columns), ColumnChoice.EXCLUDE_KEY, joined(exclude)));
    return all.toArray();
  }

  private static @Nullable String joined(@Nullable List<String> names) {
    return names == null ? null : String.join(",", names);
  }
}
