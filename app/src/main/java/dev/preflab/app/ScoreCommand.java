package dev.preflab.app;

import dev.preflab.api.Reward;
import dev.preflab.api.ScoreResult;
import dev.preflab.core.Figures;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "score",
    description = "Writes the learned reward of each step, and ranks the episodes by it.")
final class ScoreCommand implements Runnable {
  @Parameters(index = "0", paramLabel = "DIR", description = "The folder of a learned reward.")
  private Path run;

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "DATA",
      description = "The episodes to score.")
  private List<Path> data;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "FILE",
      description =
          "A .csv of rewards; or the data with the learned reward in place, as .npz, .h5 or (with no ending) a LeRobot or Minari folder.")
  private Path out;

  @Option(
      names = "--ranking",
      paramLabel = "FILE",
      description = "The CSV of episodes, best first. Default: NAME.ranking.csv beside the output.")
  private @Nullable Path ranking;

  @Mixin private CopyOptions copy;

  @Mixin private Output output;

  @Override
  public void run() {
    output.run(
        copy.preflab(),
        preflab -> preflab.score(Reward.load(run), data, out, ranking, copy.force),
        ScoreCommand::text);
  }

  private static String text(ScoreResult result) {
    String table =
        Stream.concat(result.best().stream(), result.worst().stream())
            .map(
                item ->
                    row(
                        item.rank(),
                        Figures.of(item.learnedReturn()),
                        Figures.of(item.uncertainty()),
                        item.steps(),
                        Output.printable(item.episode())))
            .collect(
                Collectors.joining(
                    "",
                    row("Rank", "Return", "Uncertainty", "Steps", "Episode"),
                    System.lineSeparator()));
    return table
        + Output.fields(
            "Steps",
            Figures.count(result.steps()),
            "Rewards",
            result.path(),
            "Ranking",
            result.ranking())
        + Output.notes(result.notes())
        + Output.verdict(null, result.verdict());
  }

  private static String row(
      Object rank, String learnedReturn, String uncertainty, Object steps, String episode) {
    return "%6s %10s %12s %7s  %s%n".formatted(rank, learnedReturn, uncertainty, steps, episode);
  }
}
