package dev.preflab.storage.writers;

import dev.preflab.rl.Rows;
import dev.preflab.storage.arrays.ArrayContent;
import dev.preflab.storage.arrays.Hdf5File;
import dev.preflab.storage.arrays.Hdf5Writer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Copies a robomimic file with learned rewards in place of its own, and with each step's progress.
 */
public final class RobomimicCopy {
  private static final String PREFIX = "demo_";
  private static final String KEPT = "kept";

  private RobomimicCopy() {}

  /**
   * With a list of episodes to keep, it adds the mask "kept", and "kept_train" and so on for each
   * mask that there is.
   */
  public static void write(
      Path source, List<EpisodeSignals> episodes, @Nullable List<String> kept, Path out) {
    Hdf5File.read(
        source,
        original -> {
          OutputPaths.write(
              out,
              temporary -> {
                try (var writer = Hdf5Writer.extend(original, temporary)) {
                  Hdf5File data = original.group("data");
                  Map<String, Long> demos = data.members();
                  for (EpisodeSignals episode : episodes) {
                    Hdf5File demo = data.group(PREFIX + episode.id());
                    demos.put(
                        PREFIX + episode.id(),
                        FlatFiles.group(
                            writer,
                            demo.members(),
                            Map.of(
                                "rewards",
                                column(episode.rewards()),
                                "progress",
                                column(episode.progress())),
                            demo.attributes()));
                  }
                  Map<String, Long> top = original.members();
                  top.put("data", writer.group(demos, data.attributes()));
                  if (kept != null) {
                    top.put(
                        "mask",
                        masks(writer, original, kept.stream().map(id -> PREFIX + id).toList()));
                  }
                  writer.finish(writer.group(top, original.attributes()), ScoreMark.TRAILER);
                }
              });
          return out;
        });
  }

  private static ArrayContent column(float[] values) {
    return ArrayContent.of(ArrayContent.Type.FLOAT32, List.of(), List.of(Rows.of(1, values)));
  }

  private static long masks(Hdf5Writer writer, Hdf5File original, List<String> kept)
      throws IOException {
    Map<String, Long> masks =
        original.has("mask") ? original.group("mask").members() : new TreeMap<>();
    Set<String> wanted = Set.copyOf(kept);
    for (String name :
        original.children("mask").stream().filter(name -> !name.startsWith(KEPT)).toList()) {
      masks.put(
          KEPT + "_" + name,
          writer.texts(original.texts("mask/" + name).stream().filter(wanted::contains).toList()));
    }
    masks.put(KEPT, writer.texts(kept));
    return writer.group(masks, Map.of());
  }
}
