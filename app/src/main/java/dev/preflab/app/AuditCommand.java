package dev.preflab.app;

import dev.preflab.experiments.audit.SavedAudit;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "audit",
    description = "Says what a learned reward depends on, and whether to trust it.")
final class AuditCommand implements Runnable {
  @Parameters(paramLabel = "DIR", description = "The folder of a learned reward.")
  private Path folder;

  @Mixin private Output output;

  @Override
  public void run() {
    output.run(_ -> SavedAudit.open(folder), SavedAudit::text);
  }
}
