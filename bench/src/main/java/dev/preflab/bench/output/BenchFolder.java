package dev.preflab.bench.output;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.bench.results.Results;
import dev.preflab.bench.suite.Suite;
import dev.preflab.bench.suite.SuiteFile;
import dev.preflab.reports.Report;
import dev.preflab.session.folder.RunFolder;
import dev.preflab.storage.AtomicFiles;
import dev.preflab.storage.writers.OutputPaths;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a suite's tables and its store go. Several suites may share one: each has files under its
 * own name, and {@code report.html} is that of the latest.
 */
public final class BenchFolder {
  private static final String STORE = "store";
  private static final String PLOTS = ".plots";
  private static final List<String> ENDINGS =
      List.of(PLOTS, ".html", ".md", ".tex", ".csv", ".runs.csv", ".suite.json");

  private final @Nullable Path out;
  private final Suite suite;

  /**
   * Refuses a folder in which the tables would replace other files.
   *
   * @param out null for a new folder under {@code ./runs}, and a store there that all calls share
   */
  public BenchFolder(@Nullable Path out, Suite suite) {
    this.out = out;
    this.suite = suite;
    if (out != null) {
      require(!Files.isRegularFile(out), out + " is a file, not a folder");
      checkOwned(out);
    }
  }

  private void checkOwned(Path folder) {
    // The suite's copy is written first, so it vouches for the files that follow.
    Path copy = file(folder, ".suite.json");
    boolean ownsTables = Files.isDirectory(store()) && Files.exists(copy);
    List<Path> replaced = new ArrayList<>();
    if (!ownsTables) {
      ENDINGS.forEach(ending -> replaced.add(file(folder, ending)));
    }
    if (!Files.isDirectory(store())) {
      replaced.add(folder.resolve(Report.FILE_NAME));
    }
    for (Path file : replaced) {
      require(
          !Files.exists(file),
          "%s exists, and bench did not write it; choose another --out".formatted(file));
    }
  }

  public Path store() {
    return Objects.requireNonNullElse(out, Path.of("runs")).resolve(STORE);
  }

  /** Writes every format, and returns the report's path. */
  public Path write(Results results) {
    Path folder = out == null ? RunFolder.fresh(suite.name()) : out;
    SuiteFile.write(suite, file(folder, ".suite.json"));
    List<Table> tables = new Tables(results).all();
    Map.of(".md", Markup.MARKDOWN, ".tex", Markup.LATEX)
        .forEach(
            (ending, markup) ->
                AtomicFiles.write(
                    file(folder, ending),
                    path ->
                        Files.writeString(path, markup.document(suite.presentation(), tables))));
    var csv = new CsvOutput(results);
    AtomicFiles.write(file(folder, ".csv"), csv::writeCells);
    AtomicFiles.write(file(folder, ".runs.csv"), csv::writeRuns);
    Path report = folder.resolve(Report.FILE_NAME);
    BenchReport page = BenchReport.of(results);
    Path plots = file(folder, PLOTS);
    removeOldPlots(plots);
    page.plots()
        .forEach(
            (name, svg) -> {
              OutputPaths.createParent(plots.resolve(name));
              AtomicFiles.write(plots.resolve(name), path -> Files.writeString(path, svg));
            });
    page.write(
        folder,
        Stream.concat(
                ENDINGS.stream()
                    .filter(ending -> !ending.equals(".html") && !ending.equals(PLOTS))
                    .map(ending -> suite.name() + ending),
                page.plots().keySet().stream().map(name -> suite.name() + PLOTS + "/" + name))
            .toList());
    AtomicFiles.write(file(folder, ".html"), path -> Files.copy(report, path));
    return report;
  }

  /** Those of other tasks or methods would pass for this call's. */
  private static void removeOldPlots(Path plots) {
    if (Files.isDirectory(plots)) {
      try (DirectoryStream<Path> old = Files.newDirectoryStream(plots, "[0-9][0-9]*.svg")) {
        old.forEach(RunFolder::delete);
      } catch (IOException e) {
        throw AtomicFiles.cannotWrite(plots, e);
      }
    }
  }

  private Path file(Path folder, String ending) {
    return folder.resolve(suite.name() + ending);
  }
}
