package dev.preflab.app;

import dev.preflab.api.Audit;
import dev.preflab.api.Preflab;
import dev.preflab.api.Reward;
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
    output.run(Preflab.withDefaults(), _ -> Reward.load(folder).audit(), Audit::toString);
  }
}
