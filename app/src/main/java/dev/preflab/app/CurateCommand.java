package dev.preflab.app;

import dev.preflab.api.CurateResult;
import dev.preflab.api.Reward;
import dev.preflab.core.Figures;
import dev.preflab.core.TextTable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "curate",
    description = "Ranks whole episodes, worst first, and copies a dataset without the worst.")
final class CurateCommand implements Runnable {
  private static final int SHOWN = 15;

  @Parameters(index = "0", paramLabel = "DIR", description = "The folder of a learned reward.")
  private Path run;

  @Parameters(
      index = "1..*",
      arity = "0..*",
      paramLabel = "DATA",
      description = "The episodes. Default: those that the reward was learned on.")
  private List<Path> data = new ArrayList<>();

  @Option(
      names = "--drop",
      paramLabel = "N",
      description = "How many to drop, or a share such as 10%%. Default: as in label, or 20%%.")
  private @Nullable String drop;

  @Option(
      names = "--keep",
      paramLabel = "PATH",
      description =
          "Write a copy of the data with the other episodes; for robomimic, with a mask of them.")
  private @Nullable Path keep;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "The folder for the ranking and its report. Default: DIR/curation.")
  private @Nullable Path out;

  @Mixin private CopyOptions copy;
  @Mixin private Output output;

  @Override
  public void run() {
    output.run(
        drop == null ? copy.preflab() : copy.preflab().set("drop", drop),
        preflab -> preflab.curate(Reward.load(run), data, out, keep, copy.force),
        CurateCommand::text);
  }

  private static String text(CurateResult result) {
    Stream<List<String>> rows =
        result.episodes().stream()
            .limit(SHOWN)
            .map(
                each ->
                    List.of(
                        Integer.toString(each.rank()),
                        each.episode(),
                        Figures.of(each.score()),
                        Figures.of(each.uncertainty()),
                        Figures.percent(each.dropProbability()),
                        each.dropped() ? "drop" : "keep"));
    return TextTable.of(
            Stream.concat(
                    Stream.of(
                        List.of("Rank", "Episode", "Score", "Uncertainty", "Below the cut", "")),
                    rows)
                .toList())
        + System.lineSeparator().repeat(2)
        + Output.fields(
            "Dropped",
            result.dropped() + " of " + result.episodes().size(),
            "Ranking",
            result.ranking(),
            "Report",
            result.report(),
            "Kept episodes",
            result.kept())
        + Output.notes(result.notes())
        + Output.fields(
            "The reward is", result.verdict().verdict() + ". " + result.verdict().reason());
  }
}
