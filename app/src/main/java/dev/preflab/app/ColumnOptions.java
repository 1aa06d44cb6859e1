package dev.preflab.app;

import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose among a file's columns. */
final class ColumnOptions implements KeyOptions {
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

  @Override
  public void addTo(Flags flags) {
    flags.set("data.columns", joined(columns));
    flags.set("data.exclude", joined(exclude));
  }

  private static @Nullable String joined(@Nullable List<String> names) {
    return names == null ? null : String.join(",", names);
  }
}
