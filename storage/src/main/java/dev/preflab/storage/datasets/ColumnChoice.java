package dev.preflab.storage.datasets;

import dev.preflab.core.Names;
import dev.preflab.core.Settings;
import dev.preflab.rl.Part;
import dev.preflab.storage.SavedModel;
import dev.preflab.storage.csv.CsvText;
import dev.preflab.storage.readers.Bookkeeping;
import dev.preflab.storage.readers.Column;
import dev.preflab.storage.readers.Columns;
import dev.preflab.storage.readers.Recording;
import dev.preflab.storage.readers.VideoReference;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Which columns a reward may see, and which cameras raters see. Each entry is a name, the name of a
 * feature with several columns, or a pattern with {@code *}.
 *
 * @param columns the only ones to use, or none for all; the actions stay unless some are named
 * @param repair whether the data's own reward is an input, to which a correction is learned
 */
public record ColumnChoice(
    List<String> columns, List<String> exclude, List<String> cameras, boolean repair) {
  public static final ColumnChoice ALL = new ColumnChoice(List.of(), List.of(), List.of());
  public static final String REPAIR_KEY = "repair";
  public static final String COLUMNS_KEY = "data.columns";
  public static final String EXCLUDE_KEY = "data.exclude";
  public static final String CAMERAS_KEY = "data.cameras";

  public ColumnChoice(List<String> columns, List<String> exclude, List<String> cameras) {
    this(columns, exclude, cameras, false);
  }

  /** Reads its keys, with commas in their lists, so that a run stores its choice. */
  public static ColumnChoice from(Settings settings) {
    return new ColumnChoice(
        split(settings.get(COLUMNS_KEY, "", "The only columns or features to use; empty for all.")),
        split(settings.get(EXCLUDE_KEY, "", "Columns or features to leave out.")),
        split(settings.get(CAMERAS_KEY, "", "The cameras to show; empty for all.")),
        settings.get(REPAIR_KEY, false, "Whether to learn a correction to the data's own reward."));
  }

  /** Returns the choice that a model was learned with. */
  static ColumnChoice of(SavedModel model) {
    Map<String, String> stored = new HashMap<>();
    model.provenance().settings().forEach((key, value) -> stored.put(key, String.valueOf(value)));
    return from(new Settings(stored));
  }

  private static List<String> split(String list) {
    return Stream.of(list.split(",", -1))
        .map(String::strip)
        .filter(name -> !name.isEmpty())
        .toList();
  }

  /** Says whether a feature is chosen by its very name, and not by a pattern. */
  boolean names(String feature) {
    return columns.stream().anyMatch(feature::equalsIgnoreCase);
  }

  /** Throws if an entry matches no column, since a typing slip would let that column in. */
  void check(Recording recording) {
    List<String> known =
        recording.episodes().stream()
            .flatMap(raw -> raw.videos().stream())
            .map(VideoReference::camera)
            .distinct()
            .toList();
    for (String entry : cameras) {
      if (!known.isEmpty() && known.stream().noneMatch(camera -> isCamera(entry, camera))) {
        throw Names.unknown("camera", entry, known);
      }
    }
    List<Column> all =
        Stream.concat(recording.observations().all().stream(), recording.actions().all().stream())
            .toList();
    for (String entry : Stream.concat(columns.stream(), exclude.stream()).toList()) {
      boolean neverAnInput = exclude.contains(entry) && Bookkeeping.includes(entry);
      if (!neverAnInput && matching(List.of(entry), all).isEmpty()) {
        throw Names.unknown(
            "column",
            entry,
            all.stream()
                .flatMap(column -> Stream.of(column.group(), column.name()))
                .distinct()
                .toList());
      }
    }
  }

  List<Column> observations(Recording recording) {
    List<Column> all = allowed(recording.observations());
    return withoutExcluded(columns.isEmpty() ? all : matching(columns, all));
  }

  List<Column> actions(Recording recording) {
    List<Column> all = allowed(recording.actions());
    List<Column> named = matching(columns, all);
    return withoutExcluded(named.isEmpty() ? all : named);
  }

  private List<Column> allowed(Columns all) {
    return all.all().stream().filter(this::allows).toList();
  }

  /**
   * Says whether a column can be an input: one that is set aside must be chosen by its very name.
   */
  boolean allows(Column column) {
    return column.aside() == null
        || names(column.name())
        || (names(column.group()) && !column.group().equals(Part.ACTION));
  }

  /**
   * Says what each feature that is set aside was taken for, unless the user has chosen otherwise.
   */
  List<String> notesOnWhatIsAside(Recording recording) {
    List<Column> aside =
        Stream.concat(recording.observations().all().stream(), recording.actions().all().stream())
            .filter(column -> !allows(column))
            .toList();
    return withoutExcluded(columns.isEmpty() ? aside : matching(columns, aside)).stream()
        .collect(
            Collectors.groupingBy(
                column -> String.valueOf(column.aside()),
                LinkedHashMap::new,
                Collectors.mapping(
                    column ->
                        CsvText.quote(
                            column.group().equals(Part.ACTION) ? column.name() : column.group()),
                    Collectors.toCollection(LinkedHashSet::new))))
        .entrySet()
        .stream()
        .map(
            kind ->
                "not an input unless --columns names it, as it is %s: %s"
                    .formatted(kind.getKey(), String.join(", ", kind.getValue())))
        .toList();
  }

  boolean excludesRewards() {
    return exclude.stream().anyMatch(entry -> CsvText.key(entry).matches("rewards?"));
  }

  /** Returns the chosen cameras' videos, in the order of the choice. */
  List<VideoReference> videos(List<VideoReference> all) {
    return cameras.isEmpty()
        ? all
        : cameras.stream()
            .flatMap(entry -> all.stream().filter(video -> isCamera(entry, video.camera())))
            .distinct()
            .toList();
  }

  /** Takes "top" for "observation.images.top". */
  private static boolean isCamera(String entry, String camera) {
    return matcher(entry).or(matcher("*." + entry)).test(camera);
  }

  private List<Column> withoutExcluded(List<Column> chosen) {
    Set<Column> excluded = new HashSet<>(matching(exclude, chosen));
    return chosen.stream().filter(column -> !excluded.contains(column)).toList();
  }

  private static List<Column> matching(List<String> entries, List<Column> all) {
    Set<String> spelled = all.stream().map(Column::name).collect(Collectors.toSet());
    // An exact name means that column alone, even if another differs from it only in case.
    Set<String> exact = entries.stream().filter(spelled::contains).collect(Collectors.toSet());
    List<Predicate<String>> matchers =
        Stream.concat(
                Stream.<Predicate<String>>of(exact::contains),
                entries.stream().filter(entry -> !exact.contains(entry)).map(ColumnChoice::matcher))
            .toList();
    return all.stream()
        .filter(column -> matchers.stream().anyMatch(m -> spellings(column, spelled).anyMatch(m)))
        .toList();
  }

  /** An array of one value is called "speed" or "speed_0", by the tool that stored it. */
  private static Stream<String> spellings(Column column, Set<String> taken) {
    return Stream.of(
        column.name(),
        column.group(),
        taken.contains(column.name() + "_0") || !column.name().equals(column.group())
            ? column.name()
            : column.name() + "_0");
  }

  /** A name also stands for what is nested under it: "action" for "action.gripper". */
  private static Predicate<String> matcher(String entry) {
    String regex =
        Stream.of(entry.split("\\*", -1)).map(Pattern::quote).collect(Collectors.joining(".*"));
    return Pattern.compile(regex + "(\\..*)?", Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE)
        .asMatchPredicate();
  }
}
