package dev.preflab.labelling.views;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.rl.Dataset;
import dev.preflab.rl.Episode;
import dev.preflab.storage.csv.CsvRow;
import dev.preflab.storage.csv.CsvTable;
import dev.preflab.storage.datasets.EpisodeIds;
import dev.preflab.storage.readers.VideoReference;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The table that says where each episode lies in the user's videos: one row for each camera. */
public final class VideoManifest {
  private static final double MAX_FPS = 10_000;

  private VideoManifest() {}

  /** Reads a manifest, whose relative paths start from its own folder. */
  public static Map<Episode, List<VideoReference>> read(Path file, Dataset dataset) {
    CsvTable table =
        CsvTable.open(file, Set.of("episode", "path", "start_seconds", "fps", "camera"));
    int episode = table.column("episode");
    int path = table.column("path");
    int start = table.column("start_seconds");
    int fps = table.column("fps");
    int camera = table.find("camera");
    var ids = new EpisodeIds(dataset);
    Map<Episode, List<VideoReference>> videos = new HashMap<>();
    table.forEachRow(
        row -> {
          Episode shown = ids.get(row, episode).episode();
          if (row.number(start) < 0) {
            throw row.error(start, "a video cannot start before 0 seconds");
          }
          if (row.number(fps) <= 0 || row.number(fps) > MAX_FPS) {
            throw row.error(fps, "the steps in a second must be above 0 and at most 10000");
          }
          videos
              .computeIfAbsent(shown, _ -> new ArrayList<>())
              .add(
                  new VideoReference(
                      row.text(camera),
                      resolve(file, row, path),
                      row.number(start),
                      row.number(fps)));
        });
    require(!videos.isEmpty(), file + ": the manifest has no rows");
    return videos;
  }

  private static Path resolve(Path manifest, CsvRow row, int column) {
    if (row.isBlank(column)) {
      throw row.error(column, "the cell is empty");
    }
    try {
      // A manifest written on Windows must work elsewhere too.
      return manifest.resolveSibling(row.text(column).replace('\\', '/'));
    } catch (InvalidPathException e) {
      throw row.error(column, "not a path: " + e.getReason());
    }
  }
}
