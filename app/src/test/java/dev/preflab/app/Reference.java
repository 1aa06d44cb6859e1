package dev.preflab.app;

import dev.preflab.bench.suite.Suite;
import dev.preflab.bench.suite.SuiteFile;
import dev.preflab.core.Figures;
import dev.preflab.core.Names;
import dev.preflab.core.Settings;
import dev.preflab.preferences.methods.Methods;
import dev.preflab.preferences.teachers.TeacherPreset;
import dev.preflab.rl.Environment;
import dev.preflab.session.catalogue.Catalogue;
import dev.preflab.tasks.Problem;
import dev.preflab.tasks.Task;
import dev.preflab.tasks.Tasks;
import dev.preflab.testing.Shared;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Writes the parts of the manual that stand between "generated" markers. */
final class Reference {
  private Reference() {}

  static String part(String name) {
    return switch (name) {
      case "commands" -> commands();
      case "keys" -> KeyReference.all();
      case "tasks" ->
          table(
              "Task | Is | Columns | PPO steps | Questions",
              Tasks.all().stream().map(Reference::task));
      case "methods" ->
          table(
              "`--method` | Does",
              Methods.all().stream().map(m -> List.of(code(m.name()), m.description())));
      case "teachers" ->
          table(
              "`--teacher` | Rule",
              Stream.of(TeacherPreset.values())
                  .map(t -> List.of(code(Names.kebab(t.name())), t.description())));
      case "suites" ->
          table("Suite | Title | Runs", SuiteFile.BUILT_IN.stream().map(Reference::suite));
      case "formats" -> formats();
      default -> example(Shared.root().resolve(name));
    };
  }

  static String table(String header, Stream<List<String>> rows) {
    String rule = "|---".repeat(header.split("\\|", -1).length) + "|\n";
    return rows.map(
            row ->
                row.stream()
                    .map(Reference::escape)
                    .collect(Collectors.joining(" | ", "| ", " |\n")))
        .collect(Collectors.joining("", "| " + header + " |\n" + rule, ""));
  }

  private static String escape(String cell) {
    return (cell.startsWith("`") ? cell : cell.replace("*", "\\*")).replace("|", "\\|");
  }

  static String code(Object text) {
    return text.toString().isEmpty() ? "" : "`" + text + "`";
  }

  /** Options that three commands or more share, word for word, are listed once. */
  private static String commands() {
    List<CommandSpec> commands =
        Main.commandLine().getSubcommands().values().stream()
            .map(CommandLine::getCommandSpec)
            .toList();
    Map<List<String>, List<String>> users = new LinkedHashMap<>();
    for (CommandSpec command : commands) {
      rows(command)
          .forEach(row -> users.computeIfAbsent(row, _ -> new ArrayList<>()).add(command.name()));
    }
    users
        .entrySet()
        .removeIf(e -> e.getValue().size() < 3 || !e.getKey().getFirst().startsWith("`--"));
    var text = new StringBuilder("## Shared options\n\n");
    text.append(
        table(
            "Option | Meaning | In",
            users.entrySet().stream()
                .map(
                    e ->
                        List.of(
                            e.getKey().getFirst(),
                            e.getKey().getLast(),
                            String.join(", ", e.getValue())))));
    for (CommandSpec command : commands) {
      text.append(
          "\n## %s\n\n%s\n"
              .formatted(command.name(), String.join(" ", command.usageMessage().description())));
      List<List<String>> own = rows(command).filter(row -> !users.containsKey(row)).toList();
      if (!own.isEmpty()) {
        text.append("\n").append(table("Argument | Meaning", own.stream()));
      }
    }
    return text.toString();
  }

  private static Stream<List<String>> rows(CommandSpec command) {
    Stream<OptionSpec> options =
        command.options().stream()
            .filter(option -> !option.usageHelp() && !option.versionHelp())
            .sorted(Comparator.comparingInt(OptionSpec::order));
    return Stream.concat(command.positionalParameters().stream(), options)
        .map(argument -> List.of(code(usage(argument)), String.join(" ", argument.description())));
  }

  private static String usage(ArgSpec argument) {
    if (argument instanceof OptionSpec option) {
      return option.longestName() + (option.arity().max() == 0 ? "" : " " + option.paramLabel());
    }
    return argument.paramLabel() + (argument.isMultiValue() ? "..." : "");
  }

  private static List<String> task(Task task) {
    Problem problem = task.problem(Settings.defaults());
    try (Environment environment = problem.test().open(1)) {
      return List.of(
          code(task.name()),
          task.description(),
          Figures.count(environment.spaces().observationSize()),
          Figures.count(problem.steps()),
          Figures.count(problem.budget()));
    }
  }

  private static List<String> suite(String name) {
    Suite suite =
        SuiteFile.read(name)
            .adjust(List.of(), List.of(), null, Map.of(), Catalogue.of(Settings.defaults()));
    long runs =
        (long) suite.seeds() * suite.tasks().variants().size() * suite.methods().variants().size();
    for (var axis : suite.axes()) {
      runs *= axis.variants().size();
    }
    return List.of(code(name), suite.presentation().title(), Figures.count(runs));
  }

  private static String formats() {
    Pattern declaration = Pattern.compile("new StoredFormat\\(\"([\\w-]+)\", (\\d+)");
    try (Stream<Path> modules = Files.list(Shared.root())) {
      return table(
          "Format | Version",
          modules
              .map(module -> module.resolve("src/main/java").toFile())
              .filter(File::isDirectory)
              .flatMap(sources -> FileUtils.listFiles(sources, null, true).stream())
              .flatMap(file -> declaration.matcher(read(file.toPath())).results())
              .map(found -> List.of(code(found.group(1)), found.group(2)))
              .sorted(Comparator.comparing(List::toString)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the lines between a source file's "begin" and "end". */
  private static String example(Path file) {
    String lines = read(file).split("\n *// (begin|end)\n", -1)[1];
    return "```java\n" + lines.stripIndent() + "\n```\n";
  }

  private static String read(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
