package dev.preflab.app;

import dev.preflab.labelling.session.LabelExport;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "labels",
    description = "Prints the answers that 'label' or 'teach' stored, as CSV.")
final class LabelsCommand implements Runnable {
  record Counts(int labels, int setAside) {}

  @Parameters(paramLabel = "DIR", description = "The folder that holds them.")
  private Path folder;

  @Mixin private Output output;

  @Override
  public void run() {
    LabelExport export = LabelExport.read(folder);
    if (export.setAside() > 0) {
      output.notice(
          "Answers left out, since the data no longer holds their episodes: " + export.setAside());
    }
    output.print(
        new Counts(export.lines().size(), export.setAside()), _ -> export.csv().stripTrailing());
  }
}
