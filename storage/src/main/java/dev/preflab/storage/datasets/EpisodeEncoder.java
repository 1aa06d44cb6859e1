package dev.preflab.storage.datasets;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.BadInputException;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Episode;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.rl.Rows;
import dev.preflab.rl.Spaces;
import dev.preflab.storage.csv.CsvText;
import dev.preflab.storage.datasets.Projection.Output;
import dev.preflab.storage.readers.Column;
import dev.preflab.storage.readers.DataKind;
import dev.preflab.storage.readers.Recording;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Puts a recording's episodes in the form of some spaces, and checks every value that is used. */
final class EpisodeEncoder {
  private static final float[] ZEROS = new float[512];

  private final Path file;
  private final Spaces spaces;
  private final List<Output> observed;
  private final List<Output> acted;
  private final UnaryOperator<Rows> observations;
  private final UnaryOperator<Rows> actions;
  private final UnaryOperator<Rows> originalObservations;
  private final UnaryOperator<Rows> originalActions;

  EpisodeEncoder(Recording recording, Spaces spaces, ColumnMatcher matcher) {
    this.file = recording.path();
    this.spaces = spaces;
    List<Integer> wanted = spaces.holdsImages() ? spaces.observationShape() : List.of();
    require(
        recording.imageShape().equals(wanted),
        "%s: it holds %s, but %s are needed; frames of mixed sizes cannot share a reward"
            .formatted(file, describe(recording.imageShape()), describe(wanted)));
    observed = spaces.holdsImages() ? List.of() : matcher.observations(spaces);
    acted = matcher.actions(spaces.actions());
    Episode sample = recording.episodes().getFirst().recorded().episode();
    observations =
        spaces.holdsImages()
            ? rows -> rows
            : Projection.of(observed).over(sample.observations().width());
    actions = Projection.of(acted).over(sample.actions().width());
    originalObservations =
        spaces.holdsImages()
            ? rows -> rows
            : identity(recording, recording.observations()).over(sample.observations().width());
    originalActions = identity(recording, recording.actions()).over(sample.actions().width());
  }

  /**
   * Returns the form that an episode's hash is taken of. Stored labels depend on it, so it must not
   * change with the choice or the order of columns, nor with the categories of other episodes.
   */
  private static Projection identity(Recording recording, List<Column> columns) {
    Stream<Column> ordered =
        recording.kind() == DataKind.CSV
            ? columns.stream().sorted(Comparator.comparing(column -> CsvText.key(column.name())))
            : columns.stream();
    // Which cells of a column of free text were read depends on the order of the rows.
    return Projection.of(
        ordered
            .filter(column -> column.fault() == null || column.categories().isEmpty())
            .map(
                column ->
                    (column.categories().isEmpty() && column.content() != Column.Content.EMPTY)
                            || column.countsFromZero()
                        ? Output.copy(column)
                        : Output.lookUp(column, EpisodeEncoder::fingerprint))
            .toList());
  }

  private static String describe(List<Integer> imageShape) {
    return imageShape.isEmpty() ? "vectors" : "images of the shape " + imageShape;
  }

  /** A whole number that a float holds exactly. */
  private static double fingerprint(String category) {
    return 1 + Math.floorMod(category.hashCode(), 16_777_213);
  }

  RecordedEpisode encode(RecordedEpisode raw, String id) {
    Episode source = raw.episode();
    var episode =
        new Episode(
            observations.apply(source.observations()),
            actions.apply(source.actions()),
            new Episode(
                originalObservations.apply(source.observations()),
                originalActions.apply(source.actions())));
    float[] last = raw.finalObservation();
    return new RecordedEpisode(
        id,
        episode,
        raw.rewards(),
        last == null ? null : observations.apply(Rows.of(last.length, last)).row(0),
        raw.terminated());
  }

  RecordedEpisode encodeAndCheck(RecordedEpisode raw, String id) {
    RecordedEpisode encoded = encode(raw, id);
    Episode episode = encoded.episode();
    if (!spaces.holdsImages()) {
      requireFinite(raw, episode.observations(), i -> observed.get(i).column().name());
    }
    requireFinite(raw, episode.actions(), i -> acted.get(i).column().name());
    if (raw.rewards() != null) {
      requireFinite(raw, Rows.of(1, raw.rewards()), _ -> "reward");
    }
    if (spaces.actions() instanceof ActionSpace.Discrete(List<String> choices)) {
      requireChoices(raw, choices.size());
    }
    return encoded;
  }

  private void requireFinite(RecordedEpisode raw, Rows rows, IntFunction<String> nameOf) {
    if (rows instanceof Rows.Floats(float[] values, int offset, int count, int width)
        && allFinite(values, offset, offset + count * width)) {
      return;
    }
    float[] row = new float[rows.width()];
    for (int t = 0; t < rows.count(); t++) {
      rows.copyRow(t, row, 0);
      for (int i = 0; i < row.length; i++) {
        if (!Float.isFinite(row[i])) {
          throw error(raw, t, nameOf.apply(i), row[i] + " is not a finite number");
        }
      }
    }
  }

  /** x - x is zero just where x is finite. Unlike a test of each value, this runs on vectors. */
  private static boolean allFinite(float[] values, int from, int to) {
    float[] part = new float[Math.min(ZEROS.length, to - from)];
    for (int at = from; at < to; at += part.length) {
      System.arraycopy(values, Math.min(at, to - part.length), part, 0, part.length);
      subtractItself(part);
      if (!Arrays.equals(part, 0, part.length, ZEROS, 0, part.length)) {
        return false;
      }
    }
    return true;
  }

  private static void subtractItself(float[] values) {
    for (int i = 0; i < values.length; i++) {
      values[i] -= values[i];
    }
  }

  private void requireChoices(RecordedEpisode raw, int choices) {
    Column column = acted.getFirst().column();
    int count = acted.getFirst().table() == null ? choices : column.categories().size();
    Rows rows = raw.episode().actions();
    float[] row = new float[rows.width()];
    for (int t = 0; t < rows.count(); t++) {
      rows.copyRow(t, row, 0);
      float value = row[column.position()];
      if (value != (int) value || value < 0 || value >= count) {
        throw error(
            raw,
            t,
            column.name(),
            Float.isNaN(value)
                ? "the action is missing"
                : value + " is not one of the actions 0 to " + (count - 1));
      }
    }
  }

  private BadInputException error(RecordedEpisode raw, int step, String column, String cause) {
    return new BadInputException(
        "%s, episode %s, step %d, column %s: %s"
            .formatted(file, CsvText.quote(raw.id()), step, CsvText.quote(column), cause));
  }
}
