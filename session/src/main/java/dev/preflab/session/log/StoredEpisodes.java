package dev.preflab.session.log;

import dev.preflab.rl.Episode;
import dev.preflab.session.source.ClipSource;
import dev.preflab.session.source.DatasetClips;
import dev.preflab.storage.Evidence;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Finds a store's episodes in today's data, and records what they are known by now. */
record StoredEpisodes(Tables tables, ClipSource source, Path folder) {
  /** Returns the episodes that are still there, by their ids in the store. */
  Map<Long, Episode> find() {
    Map<Long, Episode> found = new HashMap<>();
    tables
        .database()
        .transaction(
            () -> {
              Map<Long, Tables.EpisodeRow> unhashed = new HashMap<>();
              for (Tables.EpisodeRow row : tables.episodes().values()) {
                Optional<Episode> episode = source.find(row.identity());
                episode.ifPresent(same -> found.put(row.id(), same));
                tables.update(
                    new Tables.EpisodeRow(
                        row.id(),
                        episode.map(source::keep).orElse(row.identity()),
                        episode.isPresent()));
                if (episode.isEmpty() && row.present() && row.identity().columns().isEmpty()) {
                  unhashed.put(row.id(), row);
                }
              }
              if (!unhashed.isEmpty()
                  && source instanceof DatasetClips data
                  && Files.exists(folder.resolve(Evidence.FILE_NAME))) {
                relocate(unhashed, new ClipSearch(Evidence.load(folder), data.dataset()), found);
              }
            });
    return found;
  }

  /** Version 1 kept no hashes of columns, but the evidence beside it has the clips' values. */
  private void relocate(
      Map<Long, Tables.EpisodeRow> lost, ClipSearch search, Map<Long, Episode> found) {
    for (Tables.QuestionRow question : tables.questions()) {
      for (Tables.ClipRow row : question.clips()) {
        Optional.ofNullable(lost.get(row.episode()))
            .flatMap(
                episode ->
                    search.find(
                        new Evidence.Place(episode.identity().name(), row.start(), row.length())))
            .ifPresent(
                clip -> {
                  long id = tables.episode(source.keep(clip.episode()));
                  found.put(id, clip.episode());
                  tables.put(new Tables.ClipRow(row.question(), row.position(), id, clip, ""));
                });
      }
    }
  }
}
