package dev.preflab.storage.datasets;

import dev.preflab.core.Names;
import dev.preflab.core.Settings;
import dev.preflab.storage.SavedModel;
import dev.preflab.storage.readers.Column;
import dev.preflab.storage.readers.Readers;
import dev.preflab.storage.readers.Recording;
import dev.preflab.storage.readers.VideoReference;
import java.util.HashMap;
import java.util.HashSet;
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
 */
public record ColumnChoice(List<String> columns, List<String> exclude, List<String> cameras) {
  public static final ColumnChoice ALL = new ColumnChoice(List.of(), List.of(), List.of());
  public static final String COLUMNS_KEY = "data.columns";
  public static final String EXCLUDE_KEY = "data.exclude";
  public static final String CAMERAS_KEY = "data.cameras";

  /** Reads the three keys, each a list with commas, so that a run stores its choice. */
  public static ColumnChoice from(Settings settings) {
    return new ColumnChoice(
        split(settings.get(COLUMNS_KEY, "", "The only columns or features to use; empty for all.")),
        split(settings.get(EXCLUDE_KEY, "", "Columns or features to leave out.")),
        split(settings.get(CAMERAS_KEY, "", "The cameras to show; empty for all.")));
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
        Stream.concat(recording.observations().stream(), recording.actions().stream()).toList();
    for (String entry : Stream.concat(columns.stream(), exclude.stream()).toList()) {
      boolean neverAnInput = exclude.contains(entry) && Readers.isNeverAnInput(entry);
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
    List<Column> all = recording.observations();
    return withoutExcluded(columns.isEmpty() ? all : matching(columns, all));
  }

  List<Column> actions(Recording recording) {
    List<Column> named = matching(columns, recording.actions());
    return withoutExcluded(named.isEmpty() ? recording.actions() : named);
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
    List<Predicate<String>> matchers =
        entries.stream()
            .map(
                entry ->
                    spelled.contains(entry) ? (Predicate<String>) entry::equals : matcher(entry))
            .toList();
    return all.stream()
        .filter(
            column ->
                matchers.stream().anyMatch(m -> m.test(column.name()) || m.test(column.group())))
        .toList();
  }

  /** A name also stands for what is nested under it: "action" for "action.gripper". */
  private static Predicate<String> matcher(String entry) {
    String regex =
        Stream.of(entry.split("\\*", -1)).map(Pattern::quote).collect(Collectors.joining(".*"));
    return Pattern.compile(regex + "(\\..*)?", Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE)
        .asMatchPredicate();
  }
}
