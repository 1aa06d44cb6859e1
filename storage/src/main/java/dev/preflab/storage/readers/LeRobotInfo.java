package dev.preflab.storage.readers;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.BadInputException;
import dev.preflab.rl.ImageLayout;
import dev.preflab.rl.Part;
import dev.preflab.storage.Json;
import dev.preflab.storage.arrays.Limits;
import dev.preflab.storage.csv.CsvText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A LeRobot dataset's {@code meta/info.json}: its features, and where its files are. */
final class LeRobotInfo {
  static final String FILE = "meta/info.json";

  private static final Pattern PLACEHOLDER = Pattern.compile("\\{(\\w+)(?::0?(\\d{1,2})d)?}");
  private static final Pattern ACTION = Pattern.compile("actions?(\\..*)?");
  private static final Pattern BOOKKEEPING =
      Pattern.compile(
          "timestamp|(.*[._])?index|(next|annotation)\\..*|is_(first|last|terminal)|success|discount");
  private static final Pattern NUMERIC = Pattern.compile("(float|u?int)\\d+|bool");

  /**
   * A feature whose values are numbers.
   *
   * @param key its name in the files
   * @param group the same in the usual spelling
   */
  record Feature(String key, String group, List<String> names, boolean whole) {}

  private final Path root;
  private final JsonNode tree;
  private final boolean sharesFiles;
  private final List<Feature> observations = new ArrayList<>();
  private final List<Feature> actions = new ArrayList<>();
  private final List<String> cameras = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();

  LeRobotInfo(Path root) {
    this.root = root;
    Path file = root.resolve(FILE);
    Container.refusePointer(file);
    tree = Json.readObject(file);
    String version = tree.path("codebase_version").asString("");
    require(
        version.matches("v?[23]\\..*"),
        "%s: LeRobot version %s is not read; 2.x and 3.x are"
            .formatted(file, CsvText.quote(version)));
    sharesFiles = version.matches("v?3.*");
    tree.path("features").properties().forEach(entry -> add(entry.getKey(), entry.getValue()));
  }

  private void add(String key, JsonNode feature) {
    String type = feature.path("dtype").asString("");
    long[] shape = feature.path("shape").valueStream().mapToLong(size -> size.asLong(0)).toArray();
    if (type.equals("video")) {
      cameras.add(key);
    } else if (type.equals("image") || ImageLayout.isImage(shape)) {
      notes.add(CsvText.quote(key) + " holds images, which are neither inputs nor videos");
    } else if (NUMERIC.matcher(type).matches() && ACTION.matcher(key).matches()) {
      actions.add(
          feature(
              key, key.equals("actions") && !has(Part.ACTION) ? Part.ACTION : key, shape, feature));
    } else if (NUMERIC.matcher(type).matches()
        && !BOOKKEEPING.matcher(key).matches()
        && !Bookkeeping.includes(key)) {
      observations.add(
          feature(
              key,
              key.equals("state") && !has("observation.state") ? "observation.state" : key,
              shape,
              feature));
    }
  }

  private Feature feature(String key, String group, long[] shape, JsonNode feature) {
    long width = (long) LongStream.of(shape).asDoubleStream().reduce(1, (a, b) -> a * b);
    require(
        width > 0, root.resolve(FILE) + ": feature " + CsvText.quote(key) + " has an empty shape");
    Limits.check(root.resolve(FILE), 0, width);
    List<String> listed = leaves(feature.path("names")).toList();
    boolean usable = listed.size() == width && new HashSet<>(listed).size() == width;
    List<String> names =
        usable
            ? listed.stream().map(name -> group + "." + name).toList()
            : Part.names(Part.OBSERVATION, List.of(group), (int) width);
    return new Feature(key, group, names, !feature.path("dtype").asString("").startsWith("float"));
  }

  /**
   * Names come as a list, as lists in an object such as {"motors": [...]}, or as {name: position}.
   */
  private static Stream<String> leaves(JsonNode names) {
    if (names.isObject() && names.valueStream().allMatch(JsonNode::isInt)) {
      return names
          .propertyStream()
          .sorted(Comparator.comparingInt(entry -> entry.getValue().asInt()))
          .map(Map.Entry::getKey);
    }
    return names.isString()
        ? Stream.of(names.asString())
        : names.valueStream().flatMap(LeRobotInfo::leaves);
  }

  private boolean has(String key) {
    return tree.path("features").has(key);
  }

  /** Returns the first of these features that the dataset has. */
  Optional<String> find(String... keys) {
    return Stream.of(keys).filter(this::has).findFirst();
  }

  List<String> features() {
    return List.copyOf(tree.path("features").propertyNames());
  }

  Path root() {
    return root;
  }

  /** Says whether episodes share files, as they do from version 3 on. */
  boolean sharesFiles() {
    return sharesFiles;
  }

  List<Feature> observations() {
    return observations;
  }

  List<Feature> actions() {
    return actions;
  }

  List<String> cameras() {
    return cameras;
  }

  List<String> notes() {
    return notes;
  }

  Recording.Details frameRate() {
    return tree.path("fps").asDouble(0) > 0
        ? new Recording.FrameRate(fps())
        : new Recording.Plain();
  }

  double fps() {
    double fps = tree.path("fps").asDouble(0);
    require(fps > 0, root.resolve(FILE) + ": 'fps' must be above 0");
    return fps;
  }

  int chunkSize() {
    return Math.max(1, tree.path("chunks_size").asInt(1000));
  }

  /** Fills in the path pattern that a field holds. The result is inside the dataset's folder. */
  Path path(String field, Map<String, Object> values) {
    String pattern = tree.path(field).asString("");
    String relative =
        PLACEHOLDER
            .matcher(pattern)
            .replaceAll(
                match -> {
                  Object value = values.get(match.group(1));
                  if (value == null) {
                    throw new BadInputException(
                        "%s: '%s' has the unknown part %s"
                            .formatted(root.resolve(FILE), field, match.group()));
                  }
                  int digits = match.group(2) == null ? 0 : Integer.parseInt(match.group(2));
                  return Matcher.quoteReplacement(
                      "0".repeat(Math.max(0, digits - value.toString().length())) + value);
                });
    Path inner = Path.of(relative.replace("\0", "")).normalize();
    require(
        !inner.isAbsolute() && !inner.startsWith(".."),
        "%s: '%s' points outside the dataset".formatted(root.resolve(FILE), field));
    return root.resolve(inner);
  }
}
