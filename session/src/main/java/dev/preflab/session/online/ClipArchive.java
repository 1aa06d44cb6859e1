package dev.preflab.session.online;

import dev.preflab.core.Seeds;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.rl.Camera;
import dev.preflab.rl.Episode;
import dev.preflab.rl.Rows;
import dev.preflab.rl.Spaces;
import dev.preflab.storage.AtomicFiles;
import dev.preflab.storage.PackedRows;
import dev.preflab.storage.StoredFormat;
import java.io.IOException;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/**
 * Batches of clips on disk, each written once. They outlast the episodes that they were cut from.
 */
final class ClipArchive {
  static final String FOLDER = "clips";

  private static final StoredFormat FORMAT =
      new StoredFormat(
          "preflab-clips",
          3,
          (content, _) ->
              content
                  .path("clips")
                  .forEach(clip -> ((ObjectNode) clip).put("end", "GOES_ON").put("before", "")));

  private record Batch(List<Stored> clips) {}

  /**
   * A clip, with its values as {@link PackedRows}.
   *
   * @param earlierActions those since its seed before the clip, where it may have to be drawn
   */
  private record Stored(
      long episode,
      int start,
      long seed,
      int copy,
      Episode.End end,
      byte[] before,
      byte[] observations,
      byte[] actions,
      byte[] trueRewards,
      byte[] earlierActions) {}

  private final Path folder;
  private final Spaces spaces;
  private final ClipOrigins origins;
  private final boolean drawable;
  private int batches;

  /** Opens a run's archive. Only clips that people may see need what it takes to draw them. */
  ClipArchive(Path run, Spaces spaces, ClipOrigins origins, boolean drawable) {
    folder = run.resolve(FOLDER);
    this.spaces = spaces;
    this.origins = origins;
    this.drawable = drawable;
    try {
      Files.createDirectories(folder);
    } catch (IOException e) {
      throw AtomicFiles.cannotWrite(folder, e);
    }
    while (Files.exists(file(batches))) {
      batches++;
    }
  }

  private Path file(int batch) {
    return folder.resolve(batch + ".json");
  }

  synchronized int batches() {
    return batches;
  }

  /** Stores clips, and returns the number of their batch. */
  synchronized int add(List<Clip> clips) {
    FORMAT.write(file(batches), new Batch(clips.stream().map(this::stored).toList()), false);
    return batches++;
  }

  private Stored stored(Clip clip) {
    ClipOrigins.Origin origin = origins.of(clip);
    Camera.Take take = origin.take();
    Episode steps = clip.episode();
    return new Stored(
        origin.episode(),
        origin.start(),
        take.seeds().value(),
        take.copy(),
        steps.end(),
        PackedRows.packStepBefore(spaces, clip),
        PackedRows.packObservations(spaces, clip),
        bytes(steps.actions(), steps.length()),
        bytes(Rows.of(1, origin.trueRewards()), steps.length()),
        bytes(take.actions(), drawable ? Math.max(0, take.actions().count() - steps.length()) : 0));
  }

  List<Clip> read(int batch) {
    return FORMAT.read(file(batch), Batch.class).clips().stream().map(this::restored).toList();
  }

  private Clip restored(Stored clip) {
    float[] rewards = floats(clip.trueRewards());

    float[] actions = floats(clip.actions());
    float[] history = floats(clip.earlierActions(), clip.actions());
    int width = actions.length / rewards.length;
    var take =
        new Camera.Take(
            new Seeds(clip.seed()),
            clip.copy(),
            new Rows.Floats(history, 0, history.length / width, width));
    return origins.add(
        Episode.excerpt(
            PackedRows.unpackObservations(spaces, clip.observations(), rewards.length),
            Rows.of(width, actions),
            clip.end(),
            new Episode.Place(
                clip.episode(), clip.start(), PackedRows.unpackStepBefore(spaces, clip.before()))),
        new ClipOrigins.Origin(clip.episode(), clip.start(), rewards, take));
  }

  private static byte[] bytes(Rows rows, int count) {
    return PackedRows.packFloats(rows, 0, count);
  }

  private static float[] floats(byte[]... parts) {
    var all =
        FloatBuffer.allocate(Stream.of(parts).mapToInt(part -> part.length).sum() / Float.BYTES);
    for (byte[] part : parts) {
      all.put(PackedRows.unpackFloats(part));
    }
    return all.array();
  }
}
