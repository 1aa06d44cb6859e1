package dev.preflab.app;

import dev.preflab.api.Cluster;
import dev.preflab.api.PackageService;
import dev.preflab.core.BadInputException;
import dev.preflab.core.Names;
import dev.preflab.core.TextTable;
import dev.preflab.core.Version;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The entry point, and the exit codes: 0, 2 for bad input, and 1 otherwise. */
@Command(
    name = "preflab",
    description = Main.PURPOSE,
    version = "preflab " + Version.NUMBER,
    mixinStandardHelpOptions = true,
    scope = CommandLine.ScopeType.INHERIT,
    usageHelpAutoWidth = true,
    sortOptions = false)
public final class Main {
  static final String PURPOSE = "Learns reward functions from comparisons.";
  private static final int BAD_INPUT = 2;

  /** In the order in which the help lists them. */
  private static final List<Class<?>> COMMANDS =
      List.of(
          RunCommand.class,
          TeachCommand.class,
          PolicyCommand.class,
          BenchCommand.class,
          RolloutsCommand.class,
          InspectCommand.class,
          LearnCommand.class,
          LabelCommand.class,
          LabelsCommand.class,
          AuditCommand.class,
          ScoreCommand.class,
          CurateCommand.class,
          ExportCommand.class,
          TasksCommand.class,
          CompletionCommand.class);

  private final @Nullable Cluster cluster;

  private Main(@Nullable Cluster cluster) {
    this.cluster = cluster;
  }

  public static void main(String[] args) {
    // Starting the parser would take several times as long as these answers do.
    switch (String.join("\0", args)) {
      case "", "--help", "-h" -> IO.println(overview());
      case "tasks" -> IO.println(TasksCommand.builtIn());
      case "serve-python" -> servePython();
      default -> {
        HeapTrimmer.start();
        System.exit(commandLine(args).execute(args));
      }
    }
    System.exit(checkOutput(new PrintWriter(System.out, false, StandardCharsets.UTF_8)));
  }

  /** The Python package's own way in, which is no command for users. */
  private static void servePython() {
    PrintStream replies = System.out;
    System.setOut(System.err);
    VectorModule.load();
    HeapTrimmer.start();
    PackageService.serve(System.in, replies);
    System.exit(0);
  }

  static String overview() {
    List<List<String>> commands =
        COMMANDS.stream()
            .map(type -> type.getAnnotation(Command.class))
            .map(command -> List.of(command.name(), command.description()[0]))
            .toList();
    return String.join(
        "\n\n",
        "Usage: preflab COMMAND [OPTIONS]\n" + PURPOSE,
        TextTable.of(commands),
        "'preflab COMMAND --help' gives a command's options, and 'preflab --version' the release.");
  }

  /** Runs {@code bench} with these arguments on a cluster, and returns the exit code. */
  public static int bench(Cluster cluster, String... args) {
    String[] all = Stream.concat(Stream.of("bench"), Stream.of(args)).toArray(String[]::new);
    return commandLine(new Main(cluster), all).execute(all);
  }

  /** Returns where {@code bench} makes its runs; null for this machine. */
  @Nullable Cluster cluster() {
    return cluster;
  }

  static CommandLine commandLine(String... args) {
    return commandLine(new Main(null), args);
  }

  /** Returns the parser. Reading a command's options is slow, so only the one named is added. */
  private static CommandLine commandLine(Main main, String[] args) {
    // No option takes these types, and loading them is slow.
    System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
    var parser = new CommandLine(main);
    List<Class<?>> named =
        COMMANDS.stream()
            .filter(
                type -> args.length > 0 && type.getAnnotation(Command.class).name().equals(args[0]))
            .toList();
    (named.isEmpty() ? COMMANDS : named).forEach(parser::addSubcommand);
    // A data file may well be named "@something".
    parser.setExpandAtFiles(false);
    parser.setParameterExceptionHandler((error, _) -> fail(parser, explain(error), BAD_INPUT));
    parser.setExecutionStrategy(Main::execute);
    parser.setExecutionExceptionHandler((error, _, _) -> report(parser, error));
    return parser;
  }

  private static String explain(CommandLine.ParameterException error) {
    CommandLine.Model.CommandSpec command = error.getCommandLine().getCommandSpec();
    Exception clearer = error;
    if (error instanceof CommandLine.UnmatchedArgumentException unmatched) {
      String word = unmatched.getUnmatched().getFirst();
      if (unmatched.isUnknownOption()) {
        clearer = Names.unknown("option", word, command.optionsMap().keySet());
      } else if (command.parent() == null) {
        clearer = Names.unknown("command", word, command.subcommands().keySet());
      }
    }
    return String.valueOf(clearer.getMessage());
  }

  private static int execute(CommandLine.ParseResult parsed) {
    Integer helped = CommandLine.executeHelpRequest(parsed);
    if (helped == null) {
      VectorModule.load();
    }
    int code = helped == null ? new CommandLine.RunLast().execute(parsed) : helped;
    return code == 0 ? checkOutput(parsed.commandSpec().commandLine().getOut()) : code;
  }

  /** Returns the exit code of a command that has printed its result. */
  private static int checkOutput(PrintWriter out) {
    if (!Output.hasFailed(out)) {
      return 0;
    }
    System.err.println("preflab: " + Output.CANNOT_PRINT);
    return BAD_INPUT;
  }

  private static int report(CommandLine parser, Exception error) throws Exception {
    for (Throwable cause = error; cause != null; cause = cause.getCause()) {
      if (cause instanceof BadInputException) {
        return fail(parser, String.valueOf(cause.getMessage()), BAD_INPUT);
      }
      if (cause instanceof OutOfMemoryError) {
        return fail(
            parser,
            "out of memory; use less data, or give Java more with PREFLAB_JAVA_OPTS=-Xmx...",
            1);
      }
    }
    throw error;
  }

  private static int fail(CommandLine parser, String message, int code) {
    complain(parser, message);
    return code;
  }

  /** Prints one line on standard error. */
  static void complain(CommandLine parser, String message) {
    parser.getErr().println("preflab: " + message.replaceAll("\\s*\\R\\s*|\\p{Cntrl}", " "));
    parser.getErr().flush();
  }
}
