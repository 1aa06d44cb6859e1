package dev.preflab.storage.datasets;

import dev.preflab.rl.Episode;
import dev.preflab.rl.Rows;
import dev.preflab.storage.datasets.Projection.Output;
import dev.preflab.storage.readers.Column;
import dev.preflab.storage.readers.Columns;
import dev.preflab.storage.readers.RawEpisode;
import dev.preflab.storage.readers.Recording;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * What an episode is known by. Stored answers depend on it, so it must not change with the choice
 * or the order of columns, nor with the categories and origins of other episodes.
 */
final class EpisodeHashes {
  private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

  private EpisodeHashes() {}

  /** Returns what gives an episode the form that its content hash is taken of. */
  static Function<RawEpisode, Episode> keyedForm(Recording recording) {
    Projection observed = portable(recording.observations().keyed());
    Projection acted = portable(recording.actions().keyed());
    return raw ->
        new Episode(
            recording.imageShape().isEmpty()
                ? observed.view(raw.observations())
                : raw.observations(),
            acted.view(raw.actions()),
            Episode.End.of(raw.ending().terminated()));
  }

  /** A category becomes a whole number that a float holds exactly, and none becomes 0. */
  private static Projection portable(List<Column> columns) {
    return new Projection(
        columns.stream()
            .map(
                column ->
                    column.holdsNumbers()
                        ? Output.copy(column)
                        : Output.lookUp(
                            column,
                            0,
                            column.categories().size(),
                            i ->
                                1
                                    + Math.floorMod(
                                        column.categories().get(i).hashCode(), 16_777_213)))
            .toList());
  }

  /** Returns a hash of each column that can be read and has a value in this episode. */
  static Map<String, Long> ofColumns(Recording recording, RawEpisode raw) {
    Map<String, Long> hashes = new TreeMap<>();
    if (recording.imageShape().isEmpty()) {
      add(hashes, recording.observations(), raw.observations());
    } else {
      long hash = 0;
      for (long pixel : fold(raw.observations(), new BitSet(), new BitSet())) {
        hash = mix(hash, pixel);
      }
      hashes.put(recording.observations().all().getFirst().name(), hash);
    }
    add(hashes, recording.actions(), raw.actions());
    return hashes;
  }

  private static void add(Map<String, Long> hashes, Columns all, Rows rows) {
    List<Column> columns = all.all().stream().filter(column -> column.fault() == null).toList();
    var categorical = new BitSet();
    IntStream.range(0, columns.size())
        .filter(i -> !columns.get(i).holdsNumbers())
        .forEach(categorical::set);
    var filled = new BitSet();
    long[] folded = fold(portable(columns).view(rows), categorical, filled);
    filled.stream().forEach(i -> hashes.put(columns.get(i).name(), folded[i]));
  }

  /** Returns the hash of each column, and marks those that have some value. */
  private static long[] fold(Rows rows, BitSet categorical, BitSet filled) {
    long[] hashes = new long[rows.width()];
    Arrays.fill(hashes, rows.count());
    float[] row = new float[rows.width()];
    for (int t = 0; t < rows.count(); t++) {
      rows.copyRow(t, row, 0);
      for (int i = 0; i < row.length; i++) {
        hashes[i] = mix(hashes[i], Float.floatToIntBits(row[i] + 0f));
      }
      for (int i = filled.nextClearBit(0); i < row.length; i = filled.nextClearBit(i + 1)) {
        filled.set(i, categorical.get(i) ? row[i] != 0 : !Float.isNaN(row[i]));
      }
    }
    return hashes;
  }

  private static long mix(long hash, long value) {
    long mixed = (hash + value + 1) * MULTIPLIER;
    return mixed ^ (mixed >>> Integer.SIZE);
  }
}
