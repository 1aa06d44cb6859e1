package dev.preflab.app;

import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "completion",
    description = "Prints tab completion for bash and zsh: source <(preflab completion)")
final class CompletionCommand implements Runnable {
  @Spec private CommandSpec command;

  @Override
  public void run() {
    command.commandLine().getOut().append(AutoComplete.bash("preflab", Main.commandLine())).flush();
  }
}
