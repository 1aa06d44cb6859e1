package dev.preflab.bench.suite;

import static dev.preflab.core.BadInputException.require;
import static java.util.Objects.requireNonNull;

import dev.preflab.core.BadInputException;
import dev.preflab.core.Names;
import dev.preflab.core.Settings;
import dev.preflab.session.folder.SettingsFile;
import dev.preflab.storage.Json;
import dev.preflab.storage.StoredFormat;
import dev.preflab.storage.Upgrades;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Reads and writes suites as JSON, which may have comments. */
public final class SuiteFile {
  /** Each is a resource beside this class. */
  public static final List<String> BUILT_IN =
      List.of(
          "table1",
          "ablation",
          "graph",
          "scaling",
          "teachers",
          "experts",
          "robust",
          "robust-policy",
          "robust-ablation",
          "budgets",
          "confounds",
          "wishes",
          "kinds",
          "goals",
          "raters",
          "repairs",
          "parking",
          "audit",
          "audit-grids",
          "robots",
          "endings",
          "online",
          "online-ablation",
          "atari");

  private static final StoredFormat FORMAT = new StoredFormat("preflab-suite", 2);
  private static final List<String> FIELDS =
      List.of(
          "format",
          "version",
          "title",
          "description",
          "kind",
          "tasks",
          "axes",
          "methods",
          "seeds",
          "first-seed",
          "settings",
          "baseline",
          "fails-at",
          "metrics",
          "graphs",
          "paper");

  private SuiteFile() {}

  /** Opens a built-in suite by its name, or a file. */
  public static Suite read(String nameOrFile) {
    JsonNode tree =
        BUILT_IN.contains(nameOrFile)
            ? Json.MAPPER.readTree(text(nameOrFile))
            : Json.readObject(existing(nameOrFile));
    Path file = Path.of(nameOrFile);
    if (tree.has("format")) {
      require(
          tree.path("format").asString("").equals(FORMAT.name()),
          file + ": not a " + FORMAT.name() + " file");
    }
    int version = tree.path("version").asInt(1);
    FORMAT.checkVersion(file, version);
    if (version == 1) {
      Upgrades.dropHiddenResets(tree, version);
    }
    try {
      String name =
          String.valueOf(file.getFileName()).replaceFirst("(?i)(?<=.)(\\.suite)?\\.jsonc?$", "");
      return parse(name, nameOrFile, tree);
    } catch (BadInputException e) {
      throw new BadInputException(nameOrFile + ": " + e.getMessage(), e);
    }
  }

  /** Returns a built-in suite's file, to copy and change. */
  public static String text(String name) {
    String resource = Names.find("suite", name, BUILT_IN, known -> known) + ".json";
    try (InputStream in = requireNonNull(SuiteFile.class.getResourceAsStream(resource), resource)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Path existing(String name) {
    if (!Files.isRegularFile(Path.of(name)) && name.matches("[\\w-]*")) {
      throw Names.unknown("suite", name, BUILT_IN);
    }
    return Path.of(name);
  }

  private static Suite parse(String name, String source, JsonNode tree) {
    tree.propertyNames().forEach(field -> Names.find("field", field, FIELDS, known -> known));
    tree.forEachEntry(
        (field, value) ->
            require(!value.isNull(), "\"" + field + "\" is null; give it a value or leave it out"));
    var fields = new Settings(SettingsFile.flatten(tree));
    List<Axis> axes =
        object(tree, "axes")
            .propertyStream()
            .map(axis -> Axis.parse(axis.getKey(), axis.getValue()))
            .toList();
    Map<String, String> settings = SettingsFile.flatten(object(tree, "settings"));
    for (String key : List.of("task", "method", "seed")) {
      require(
          !settings.containsKey(key) && !object(tree, "axes").has(key),
          "'%s' is set by the field \"%ss\", not under \"settings\" or \"axes\""
              .formatted(key, key));
    }
    Axis methods = Axis.parse("method", tree.path("methods"));
    String baseline = fields.get("baseline", "baseline", "");
    if (tree.has("baseline") && !methods.labels().contains(Axis.ALL)) {
      Names.find("baseline", baseline, methods.labels(), label -> label);
    }
    var presentation =
        new Presentation(
            fields.get("title", name, ""),
            fields.get("description", "", ""),
            baseline,
            tree.has("fails-at") ? fields.get("fails-at", 0.0, "") : null,
            list(tree, "metrics").map(metric -> metric.asString("")).toList(),
            fields.get("graphs", false, ""),
            list(tree, "paper").map(SuiteFile::published).toList());
    for (String field : List.of("seeds", "first-seed", "kind", "baseline", "fails-at", "graphs")) {
      require(!tree.path(field).isContainer(), "\"" + field + "\" must be a single value");
    }
    return new Suite(
        name,
        source,
        fields.get("kind", "offline", ""),
        Axis.parse("task", tree.path("tasks")),
        axes,
        methods,
        fields.get("first-seed", 100L, ""),
        fields.get("seeds", 10, ""),
        settings,
        presentation);
  }

  private static JsonNode object(JsonNode tree, String field) {
    require(!tree.has(field) || tree.path(field).isObject(), "\"" + field + "\" must be an object");
    return tree.path(field);
  }

  private static Stream<JsonNode> list(JsonNode tree, String field) {
    require(!tree.has(field) || tree.path(field).isArray(), "\"" + field + "\" must be a list");
    return tree.path(field).valueStream();
  }

  private static Presentation.Published published(JsonNode entry) {
    Map<String, String> keys = SettingsFile.flatten(entry);
    String task = keys.remove("task");
    String method = keys.remove("method");
    if (task == null || method == null) {
      throw new BadInputException("each entry of \"paper\" needs a \"task\" and a \"method\"");
    }
    var numbers = new Settings(keys);
    Map<String, Double> figures = new LinkedHashMap<>();
    keys.keySet().forEach(key -> figures.put(key, numbers.get(key, 0.0, "")));
    return new Presentation.Published(task, method, figures);
  }

  /** Writes the suite as it was run, which runs it again. */
  public static void write(Suite suite, Path file) {
    FORMAT.write(file, fields(suite), true);
  }

  /** Returns the suite as the text of a file. */
  public static String text(Suite suite) {
    return Json.MAPPER.writeValueAsString(fields(suite));
  }

  private static Map<String, Object> fields(Suite suite) {
    Presentation shown = suite.presentation();
    Map<String, Object> axes = new LinkedHashMap<>();
    suite.axes().forEach(axis -> axes.put(axis.name(), axis.toJson()));
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("title", shown.title());
    fields.put("description", shown.description());
    fields.put("kind", suite.kind());
    fields.put("tasks", suite.tasks().toJson());
    fields.put("axes", axes);
    fields.put("methods", suite.methods().toJson());
    fields.put("seeds", suite.seeds());
    fields.put("first-seed", suite.firstSeed());
    fields.put("settings", suite.settings());
    fields.put("baseline", suite.baseline());
    if (shown.failsAt() != null) {
      fields.put("fails-at", shown.failsAt());
    }
    fields.put("metrics", shown.metrics());
    fields.put("graphs", shown.graphs());
    fields.put("paper", shown.paper().stream().map(SuiteFile::toJson).toList());
    return fields;
  }

  private static Map<String, Object> toJson(Presentation.Published entry) {
    Map<String, Object> object = new LinkedHashMap<>();
    object.put("task", entry.task());
    object.put("method", entry.method());
    object.putAll(entry.figures());
    return object;
  }
}
