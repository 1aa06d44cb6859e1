package dev.preflab.reports;

import static java.util.Objects.requireNonNull;

import dev.preflab.core.Names;
import dev.preflab.core.Settings;
import dev.preflab.session.folder.RunFolder;
import dev.preflab.storage.AtomicFiles;
import dev.preflab.storage.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.commons.text.StringEscapeUtils;
import org.apache.commons.text.StringSubstitutor;

/**
 * A page built from blocks. The blocks are stored in it as JSON and drawn by its scripts, which set
 * text and never markup, so users' names stay text.
 */
public final class Report {
  public static final String FILE_NAME = RunFolder.REPORT;
  private static final String FOLDER = "dev/preflab/reports/";
  private static final String UPLOT = "META-INF/resources/webjars/uplot/1.6.30/dist/";

  /** How a finding is coloured. */
  public enum Tone {
    GOOD,
    NEUTRAL,
    BAD
  }

  /** A headline figure. */
  public record Tile(String label, String value, String detail) {}

  private record Block(String kind, Object data) {}

  private final String title;
  private final List<Block> blocks = new ArrayList<>();
  private final Set<String> scripts =
      new LinkedHashSet<>(List.of(UPLOT + "uPlot.iife.min.js", FOLDER + "report.js"));

  public Report(String title) {
    this.title = title;
  }

  public Report heading(String text) {
    return block("heading", text);
  }

  /** Puts what this adds before all other blocks. */
  public Report opening(Consumer<Report> top) {
    int before = blocks.size();
    top.accept(this);
    Collections.rotate(blocks, blocks.size() - before);
    return this;
  }

  public Report text(String text) {
    return block("text", text);
  }

  public Report finding(Tone tone, String text) {
    return block("finding", Map.of("tone", Names.kebab(tone.name()), "text", text));
  }

  public Report tiles(List<Tile> tiles) {
    return block("tiles", tiles);
  }

  /** Adds a table whose first row is its header. */
  public Report table(List<List<String>> rows) {
    return block("table", rows);
  }

  public Report charts(List<Chart> charts) {
    return block("charts", charts);
  }

  /** Adds the settings of a run, folded away. */
  public Report settings(Settings settings) {
    List<List<String>> rows = new ArrayList<>(List.of(List.of("Key", "Value", "Meaning")));
    settings
        .resolved()
        .forEach((key, entry) -> rows.add(List.of(key, entry.value().toString(), entry.help())));
    return block("folded", Map.of("title", "Settings", "rows", rows));
  }

  /** Adds a block that one of these script resources draws, as {@code renderers[kind](data)}. */
  public Report block(String kind, Object data, String... scriptResources) {
    blocks.add(new Block(kind, data));
    scripts.addAll(List.of(scriptResources));
    return this;
  }

  public void write(Path folder) {
    Map<String, String> parts =
        Map.of(
            "title", StringEscapeUtils.escapeHtml4(title),
            "style", resource(UPLOT + "uPlot.min.css") + resource(FOLDER + "report.css"),
            // In a script element, only "<" can end the data early.
            "blocks", Json.MAPPER.writeValueAsString(blocks).replace("<", "\\u003c"),
            "scripts", scripts.stream().map(Report::resource).collect(Collectors.joining("\n")));
    String page =
        new StringSubstitutor(parts)
            .setDisableSubstitutionInValues(true)
            .replace(resource(FOLDER + "template.html"));
    AtomicFiles.write(folder.resolve(FILE_NAME), temporary -> Files.writeString(temporary, page));
  }

  /** Returns a text file from the jars. */
  public static String resource(String name) {
    try (InputStream in =
        requireNonNull(Report.class.getClassLoader().getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
