package dev.preflab.session.online;

import static java.util.Objects.requireNonNull;

import dev.preflab.rl.Episode;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.rl.Rows;
import dev.preflab.storage.PackedRows;
import dev.preflab.storage.StoredFormat;
import dev.preflab.storage.writers.OutputPaths;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/**
 * An off-policy learner's episodes on disk. Each file is written once, with those that had ended
 * since the last.
 */
final class ReplayArchive {
  private static final String FOLDER = "replay";
  private static final StoredFormat FORMAT = new StoredFormat("preflab-replay", 1);

  /** An episode, with its values as {@link PackedRows}. */
  record Stored(
      String id,
      Episode.End end,
      byte[] observations,
      byte[] actions,
      byte[] rewards,
      float[] last) {
    static Stored of(RecordedEpisode recorded) {
      Episode steps = recorded.episode();
      return new Stored(
          recorded.id(),
          steps.end(),
          PackedRows.packFloats(steps.observations(), 0, steps.length()),
          PackedRows.packFloats(steps.actions(), 0, steps.length()),
          PackedRows.packFloats(Rows.of(1, requireNonNull(recorded.rewards())), 0, steps.length()),
          requireNonNull(recorded.finalObservation()));
    }

    RecordedEpisode restored() {
      return new RecordedEpisode(
          id,
          new Episode(
              Rows.of(last.length, PackedRows.unpackFloats(observations)),
              Rows.of(actions.length / rewards.length, PackedRows.unpackFloats(actions)),
              end),
          PackedRows.unpackFloats(rewards),
          last);
    }
  }

  private record Batch(List<Stored> episodes) {}

  private final Path folder;
  private int files;
  private String latest = "";

  /** Opens the first files of a run's archive. Any later ones were written after its checkpoint. */
  ReplayArchive(Path run, int files) {
    folder = run.resolve(FOLDER);
    this.files = files;
  }

  private Path file(int number) {
    return folder.resolve(number + ".json");
  }

  List<RecordedEpisode> read() {
    List<RecordedEpisode> episodes =
        IntStream.range(0, files)
            .mapToObj(number -> FORMAT.read(file(number), Batch.class))
            .flatMap(batch -> batch.episodes.stream())
            .map(Stored::restored)
            .toList();
    latest = episodes.isEmpty() ? "" : episodes.getLast().id();
    return episodes;
  }

  /** Stores those of the episodes that are new, and returns the number of files. */
  int keep(List<RecordedEpisode> episodes) {
    List<Stored> fresh =
        episodes.reversed().stream()
            .takeWhile(episode -> !episode.id().equals(latest))
            .map(Stored::of)
            .toList()
            .reversed();
    if (!fresh.isEmpty()) {
      OutputPaths.createParent(file(files));
      FORMAT.write(file(files++), new Batch(fresh), false);
      latest = fresh.getLast().id;
    }
    return files;
  }
}
