package dev.preflab.storage.datasets;

import dev.preflab.rl.Dataset;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.storage.csv.CsvText;
import dev.preflab.storage.csv.TableRow;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Finds episodes by the ids that users write in other tables, such as labels and manifests. */
public final class EpisodeIds {
  private final Map<String, RecordedEpisode> exact = new HashMap<>();
  private final Map<String, List<RecordedEpisode>> loose = new HashMap<>();

  public EpisodeIds(Dataset dataset) {
    for (RecordedEpisode episode : dataset.recorded()) {
      exact.put(episode.id(), episode);
      loose.computeIfAbsent(looseForm(episode.id()), _ -> new ArrayList<>()).add(episode);
    }
  }

  /** Spreadsheets turn 007 into 7 and pandas into 7.0; people copy "episode_7" from HDF5 files. */
  private static String looseForm(String id) {
    String bare = id.toLowerCase(Locale.ROOT).replaceFirst("^(episode|demo)_(?=\\d+$)", "");
    return bare.matches("-?\\d{1,30}(\\.0*)?")
        ? new BigDecimal(bare).toBigInteger().toString()
        : bare;
  }

  /** Returns the episode that a cell names, or throws an error that gives the cell's place. */
  public RecordedEpisode get(TableRow row, int column) {
    String id = CsvText.unguard(row.text(column));
    RecordedEpisode found = exact.getOrDefault(id, exact.get(row.text(column)));
    if (found != null) {
      return found;
    }
    List<RecordedEpisode> alike = loose.getOrDefault(looseForm(id), List.of());
    if (alike.size() != 1) {
      throw row.error(
          column,
          id.isEmpty() ? "the cell is empty" : "the data has no episode " + CsvText.quote(id));
    }
    return alike.getFirst();
  }
}
