package dev.preflab.app;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.api.LearnedPolicy;
import dev.preflab.api.Reward;
import java.nio.file.Path;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "export",
    description =
        "Writes a learned reward as a Python module or an ONNX file, or a policy as ONNX.")
final class ExportCommand implements Runnable {
  @Parameters(paramLabel = "DIR", description = "The folder of a learned reward.")
  private Path run;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "FILE",
      description = "The file to write, such as reward.py or reward.onnx.")
  private Path out;

  @Option(
      names = "--policy",
      description = "Export the folder's policy, which maps an observation to an action.")
  private boolean policy;

  @Mixin private Output output;

  @Override
  public void run() {
    require(
        !policy || out.toString().toLowerCase(Locale.ROOT).endsWith(".onnx"),
        out + ": the name must end in .onnx");
    output.print(
        policy ? LearnedPolicy.load(run).exportOnnx(out) : Reward.load(run).export(out),
        result ->
            Output.fields(
                    "File",
                    result.path(),
                    "Input 'observation'",
                    Output.observations(result.observationNames(), result.observationShape()),
                    policy ? "Output 'action'" : "Input 'action'",
                    result.actionNames().isEmpty() ? null : Output.names(result.actionNames()))
                + Output.verdict(null, result.verdict()));
  }
}
