package dev.preflab.app;

import dev.preflab.api.Preflab;
import dev.preflab.api.TeachResult;
import dev.preflab.core.Figures;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "teach",
    description = "Trains a policy while a person or a simulated teacher compares clips of it.")
final class TeachCommand implements Runnable {
  @Option(
      names = "--task",
      paramLabel = "T",
      description = "A task of 'preflab tasks', gym:ID or gym:FILE.py:NAME.")
  private @Nullable String task;

  @Option(
      names = "--teacher",
      paramLabel = "X",
      description = "'human' serves the labelling page. Default: oracle, which is simulated.")
  private @Nullable String teacher;

  @Option(
      names = "--method",
      paramLabel = "M",
      description =
          "The method, or true-reward to ask nothing. Default: " + Preflab.DEFAULT_METHOD + ".")
  private @Nullable String method;

  @Option(
      names = "--budget",
      paramLabel = "N",
      description =
          "Questions to ask. Default: 100; 200 for gym: and dmc: tasks; the paper's number on a grid.")
  private @Nullable Integer budget;

  @Option(
      names = "--steps",
      paramLabel = "N",
      description =
          "Environment steps; with people, training goes on until they finish. Default: the task's.")
  private @Nullable Long steps;

  @Option(
      names = "--clip-length",
      paramLabel = "L",
      description = "Steps in a clip. Default: 1.5 seconds, from 15 to 60 steps.")
  private @Nullable Integer clipLength;

  @Option(
      names = "--instructions",
      paramLabel = "TEXT",
      description = "What raters are told to prefer.")
  private @Nullable String instructions;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description =
          "The folder for the results; one that holds a run is resumed. Default: this command's own under ./runs.")
  private @Nullable Path out;

  @Option(
      names = "--from",
      paramLabel = "DIR",
      description = "Start from the answers behind the reward in this folder.")
  private @Nullable Path from;

  @Mixin AskOption ask;
  @Mixin private AddressOptions listening;
  @Mixin private SettingOptions keys;
  @Mixin private Output output;

  @Override
  public void run() {
    Preflab given =
        keys.preflab(
            "task",
            task,
            "teacher",
            teacher,
            "method",
            method,
            "budget",
            budget,
            "steps",
            steps,
            "teach.clip-length",
            clipLength,
            "from",
            from,
            "instructions",
            instructions);
    output.run(listening.applyTo(given), preflab -> preflab.teach(out), TeachCommand::text);
  }

  private static String text(TeachResult result) {
    return Output.fields(
            "Task", result.task(),
            "Method", result.method(),
            "Questions", result.queries(),
            "Wrong answers", result.wrongAnswers(),
            "Policy return", result.policyReturn(),
            "Steps", Figures.count(result.steps()),
            "Steps labelled", Figures.of(100 * result.labelledStepShare()) + "%",
            "Seconds", result.seconds(),
            "Report", result.report())
        + Output.verdict(result.formula(), result.verdict());
  }
}
