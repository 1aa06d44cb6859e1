package dev.preflab.app;

import dev.preflab.experiments.files.ExportJob;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "export", description = "Writes a learned reward, or a policy, as one ONNX file.")
final class ExportCommand implements Runnable {
  @Parameters(paramLabel = "DIR", description = "The folder of a learned reward.")
  private Path run;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "FILE.onnx",
      description = "The file to write.")
  private Path out;

  @Option(
      names = "--policy",
      description = "Export the folder's policy, which maps an observation to an action.")
  private boolean policy;

  @Mixin private Output output;

  @Override
  public void run() {
    output.print(
        ExportJob.run(run, policy, out),
        result ->
            Output.fields(
                "File",
                result.path(),
                "Input 'observation'",
                Output.observations(result.observationNames(), result.observationShape()),
                policy ? "Output 'action'" : "Input 'action'",
                result.actionNames().isEmpty() ? null : Output.names(result.actionNames())));
  }
}
