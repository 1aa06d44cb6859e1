package dev.preflab.app;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.api.Preflab;
import dev.preflab.api.Served;
import dev.preflab.api.Verdict;
import dev.preflab.core.Figures;
import dev.preflab.core.Threads;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options that every command has: how it prints, and how many threads it uses. */
final class Output {
  static final String CANNOT_PRINT = "cannot write to standard output";
  private static final int MOST_NAMES = 50;

  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(
      names = "--json",
      order = 90,
      description = "Print one JSON object, and nothing else, on standard output.")
  private boolean json;

  @Option(
      names = "--threads",
      order = 91,
      paramLabel = "N",
      description = "Threads to use; the result is the same with any number. Default: all cores.")
  private int threads = Runtime.getRuntime().availableProcessors();

  /** Does a job with progress on standard error, and prints its result as JSON or as text. */
  <T> T run(Preflab preflab, Function<Preflab, T> job, Function<T, String> text) {
    try (Terminal terminal =
        terminal(
            page ->
                fields(
                    "Open in a browser",
                    page.url(),
                    "To stop",
                    "Ctrl-C; 'preflab teach --out " + page.out() + "' resumes"))) {
      T result = work(preflab.observer(terminal), job);
      terminal.endProgress();
      print(result, text);
      return result;
    }
  }

  Terminal terminal(Function<Served, String> pageText) {
    return new Terminal(this, new ProgressDisplay(command.commandLine().getErr()), pageText);
  }

  /** Does a job on the chosen number of threads. */
  <T> T work(Preflab preflab, Function<Preflab, T> job) {
    try {
      return Threads.run(threads, () -> job.apply(preflab));
    } catch (OutOfMemoryError e) {
      throw new IllegalStateException(e);
    }
  }

  /** Tells the user something on standard error. */
  void notice(String line) {
    PrintWriter err = command.commandLine().getErr();
    err.println(printable(line));
    err.flush();
  }

  <T> void print(T result, Function<T, String> text) {
    PrintWriter out = command.commandLine().getOut();
    out.println(json ? Preflab.json(result) : text.apply(result));
    require(!hasFailed(out), CANNOT_PRINT);
  }

  /** Java's streams only note a failed write, such as one to a full disk. */
  static boolean hasFailed(PrintWriter out) {
    return out.checkError() || System.out.checkError();
  }

  /** Returns how many names there are, and the first few. */
  static String names(List<String> names) {
    return names.stream()
        .limit(MOST_NAMES)
        .map(Output::printable)
        .collect(
            Collectors.joining(
                ", ", names.size() + ": ", names.size() > MOST_NAMES ? ", ..." : ""));
  }

  /** Returns a line for each note, to follow other lines. */
  static String notes(List<String> notes) {
    return notes.stream()
        .map(note -> System.lineSeparator() + fields("Note", note))
        .collect(Collectors.joining());
  }

  /**
   * Returns lines for a formula and its verdict, either of which may be absent, to follow other
   * lines.
   */
  static String verdict(@Nullable String formula, @Nullable Verdict verdict) {
    return (formula == null
            ? ""
            : System.lineSeparator()
                + fields(
                    "Formula",
                    formula
                        .lines()
                        .map(Output::printable)
                        .collect(Collectors.joining(System.lineSeparator() + " ".repeat(21)))))
        + (verdict == null
            ? ""
            : System.lineSeparator()
                + fields(
                    "Verdict",
                    verdict.verdict() + ". " + printable(verdict.reason()),
                    "Next",
                    printable(verdict.nextStep())));
  }

  /** Keeps text from a user's file from steering the terminal. */
  static String printable(String text) {
    return text.replaceAll("\\p{Cc}", " ");
  }

  /** Lays out labels and values in two columns, leaving out the labels whose value is null. */
  static String fields(@Nullable Object... labelsAndValues) {
    List<String> lines = new ArrayList<>();
    for (int i = 0; i < labelsAndValues.length; i += 2) {
      Object value = labelsAndValues[i + 1];
      if (value != null) {
        lines.add(
            String.format(
                "%-20s %s",
                labelsAndValues[i], value instanceof Double number ? Figures.of(number) : value));
      }
    }
    return String.join(System.lineSeparator(), lines);
  }

  /** Describes observations: by their columns' names or, for images, by their shape. */
  static String observations(List<String> names, List<Integer> shape) {
    return names.isEmpty() ? "images of the shape " + shape + ", from 0 to 255" : names(names);
  }
}
