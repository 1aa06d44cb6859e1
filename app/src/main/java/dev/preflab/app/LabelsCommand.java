package dev.preflab.app;

import dev.preflab.api.Labels;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "labels",
    description = "Prints the answers that 'label' or 'teach' stored, as CSV.")
final class LabelsCommand implements Runnable {

  @Parameters(paramLabel = "DIR", description = "The folder that holds them.")
  private Path folder;

  @Mixin private Output output;

  @Override
  public void run() {
    Labels export = Labels.read(folder);
    if (export.setAside() > 0) {
      output.notice(
          "Answers left out, since the data no longer holds their episodes: " + export.setAside());
    }
    output.print(export, _ -> export.csv().stripTrailing());
  }
}
