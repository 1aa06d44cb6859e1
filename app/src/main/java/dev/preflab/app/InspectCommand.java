package dev.preflab.app;

import dev.preflab.api.Inspection;
import dev.preflab.core.Figures;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.DoubleFunction;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "inspect", description = "Says what a file or dataset holds.")
final class InspectCommand implements Runnable {
  @Parameters(
      paramLabel = "DATA",
      arity = "1..*",
      description = "A CSV, Parquet, npz or HDF5 file, or the folder of a dataset or of tables.")
  private List<Path> data;

  @Mixin ColumnOptions columns;
  @Mixin private SettingOptions keys;
  @Mixin private Output output;

  @Override
  public void run() {
    output.run(keys.preflab(), preflab -> preflab.inspect(data), InspectCommand::text);
  }

  private static String text(Inspection found) {
    List<Double> returns = found.returns();
    return Output.fields(
            "Kind",
            found.kind(),
            "Pairs",
            found.pairs(),
            "Episodes",
            Figures.count(found.episodes()),
            "Steps",
            Figures.count(found.steps()),
            "Episode length",
            range(found.lengths(), value -> Figures.count(Math.round(value))),
            "Return",
            returns == null ? "no rewards" : range(returns, Figures::of),
            "Observations",
            Output.observations(found.observationNames(), found.observationShape()),
            "Actions",
            found.actionNames().isEmpty()
                ? "none"
                : found.actionKind() + ", " + Output.names(found.actionNames()),
            "Cameras",
            found.cameras().isEmpty() ? null : Output.names(found.cameras()))
        + Output.notes(found.notes());
  }

  private static String range(List<? extends Number> values, DoubleFunction<String> format) {
    DoubleSummaryStatistics all =
        values.stream().mapToDouble(Number::doubleValue).summaryStatistics();
    return "%s to %s, mean %s"
        .formatted(
            format.apply(all.getMin()), format.apply(all.getMax()), format.apply(all.getAverage()));
  }
}
