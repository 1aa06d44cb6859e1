package dev.preflab.app;

import dev.preflab.api.Bench;
import dev.preflab.api.BenchResult;
import dev.preflab.api.Preflab;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

@Command(
    name = "bench",
    description =
        "Runs a grid of tasks, methods and seeds, and writes its tables. Stored runs are not repeated.")
final class BenchCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "SUITE",
      completionCandidates = Candidates.SuiteNames.class,
      description = "A suite file, or one of: ${COMPLETION-CANDIDATES}.")
  private String suite;

  @Option(
      names = "--tasks",
      split = ",",
      paramLabel = "T",
      description = "Tasks in place of the suite's.")
  private List<String> tasks = new ArrayList<>();

  @Option(
      names = "--methods",
      split = ",",
      paramLabel = "M",
      description = "Methods in place of the suite's, or 'all'.")
  private List<String> methods = new ArrayList<>();

  @Option(
      names = "--seeds",
      paramLabel = "N",
      description =
          "How many seeds. They count from --seed, which here is the suite's: usually 100.")
  private @Nullable Integer seeds;

  @Mixin NoPolicyOption noPolicy;

  @Option(
      names = "--shard",
      paramLabel = "I/N",
      description =
          "Make only part I of N, counting from 1. A later call without it writes the tables.")
  private @Nullable String shard;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description =
          "The folder for the tables and the stored runs. Default: a new one under ./runs, and ./runs/store.")
  private @Nullable Path out;

  @Option(names = "--print", description = "Print a built-in suite's file, to copy and change.")
  private boolean print;

  @Mixin private SettingOptions keys;
  @Mixin private Output output;
  @Spec private CommandSpec command;
  @ParentCommand private Main main;

  @Override
  public Integer call() {
    if (print) {
      command.commandLine().getOut().append(Bench.text(suite)).flush();
      return 0;
    }
    return output.run(keys.preflab(), this::run, BenchCommand::text).errors() == 0 ? 0 : 1;
  }

  private BenchResult run(Preflab preflab) {
    Bench bench =
        preflab
            .bench(suite)
            .tasks(tasks.stream().map(String::strip).toList())
            .methods(methods.stream().map(String::strip).toList());
    bench = seeds == null ? bench : bench.seeds(seeds);
    return (shard == null ? bench : bench.shard(shard)).run(out, main.cluster());
  }

  private static String text(BenchResult result) {
    return result.tables()
        + "\n"
        + Output.fields(
            "Runs made", result.made(),
            "Runs reused", result.reused(),
            "Runs with an error", result.errors() == 0 ? null : result.errors(),
            "Runs missing", result.missing() == 0 ? null : result.missing(),
            "Store", result.store(),
            "Report", result.report());
  }
}
