package dev.preflab.app;

import dev.preflab.core.BadInputException;
import dev.preflab.core.Version;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The entry point, and the exit codes: 0, 2 for bad input, and 1 otherwise. */
@Command(
    name = "preflab",
    description = "Learns reward functions from comparisons.",
    version = "preflab " + Version.NUMBER,
    mixinStandardHelpOptions = true,
    scope = CommandLine.ScopeType.INHERIT,
    usageHelpAutoWidth = true,
    sortOptions = false)
public final class Main {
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
          ExportCommand.class,
          TasksCommand.class);

  private Main() {}

  public static void main(String[] args) {
    VectorModule.load();
    System.exit(commandLine(args).execute(args));
  }

  /** Returns the parser. Reading a command's options is slow, so only the one named is added. */
  static CommandLine commandLine(String... args) {
    var parser = new CommandLine(new Main());
    List<Class<?>> named =
        COMMANDS.stream()
            .filter(
                type -> args.length > 0 && type.getAnnotation(Command.class).name().equals(args[0]))
            .toList();
    (named.isEmpty() ? COMMANDS : named).forEach(parser::addSubcommand);
    // A data file may well be named "@something".
    parser.setExpandAtFiles(false);
    parser.setParameterExceptionHandler(
        (error, given) -> {
          if (given.length == 0) {
            parser.usage(parser.getOut());
            return 0;
          }
          List<String> near =
              error instanceof CommandLine.UnmatchedArgumentException unmatched
                  ? unmatched.getSuggestions()
                  : List.of();
          return fail(
              parser,
              error.getMessage()
                  + (near.isEmpty() ? "" : "; did you mean '" + near.getFirst() + "'?"),
              BAD_INPUT);
        });
    parser.setExecutionExceptionHandler((error, _, _) -> report(parser, error));
    return parser;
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
