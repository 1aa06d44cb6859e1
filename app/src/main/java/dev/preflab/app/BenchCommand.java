package dev.preflab.app;

import dev.preflab.experiments.bench.BenchJob;
import dev.preflab.experiments.bench.BenchRequest;
import dev.preflab.experiments.bench.Shard;
import dev.preflab.experiments.bench.Tally;
import dev.preflab.experiments.bench.suite.SuiteFile;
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
      command.commandLine().getOut().append(SuiteFile.text(suite)).flush();
      return 0;
    }
    var request =
        new BenchRequest(
            suite,
            tasks.stream().map(String::strip).toList(),
            methods.stream().map(String::strip).toList(),
            seeds,
            keys.keys(),
            shard == null ? null : Shard.parse(shard),
            out);
    BenchJob.Result result =
        output.run(
            progress -> BenchJob.run(request, main.cluster(), progress, this::warn),
            BenchCommand::text);
    return result.tally().errors().isEmpty() ? 0 : 1;
  }

  private void warn(String message) {
    Main.complain(command.commandLine(), message);
  }

  private static String text(BenchJob.Result result) {
    Tally tally = result.tally();
    return result.tables()
        + "\n"
        + Output.fields(
            "Runs made", tally.executed(),
            "Runs reused", tally.reused(),
            "Runs with an error", tally.errors().isEmpty() ? null : tally.errors().size(),
            "Runs missing", result.missing() == 0 ? null : result.missing(),
            "Store", result.store(),
            "Report", result.report());
  }
}
