package dev.preflab.bench.output;

import dev.preflab.bench.results.Results;
import dev.preflab.bench.suite.Presentation;
import java.util.stream.Stream;

/** The results as the command prints them. */
public final class TerminalOutput {
  private TerminalOutput() {}

  /** Returns the tables with the overviews last, where they stay on the screen. */
  public static String of(Results results) {
    Presentation presentation = results.suite().presentation();
    var tables = new Tables(results);
    return Markup.TERMINAL.document(
        presentation,
        Stream.concat(
                tables.details(presentation.metrics()).stream(),
                results.scoreNames().reversed().stream().map(tables::overview))
            .toList());
  }
}
