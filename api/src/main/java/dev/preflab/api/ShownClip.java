package dev.preflab.api;

import dev.preflab.preferences.clips.Clip;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Episode;
import dev.preflab.rl.Rows;
import dev.preflab.rl.Spaces;
import dev.preflab.rl.VideoColumns;
import dev.preflab.session.source.ClipSource;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A clip as a teacher in Python gets it, in the data's own units.
 *
 * @param episode null if it was made up
 * @param observations little-endian doubles, like the actions
 */
record ShownClip(
    @Nullable String episode,
    int start,
    boolean terminated,
    List<Integer> shape,
    List<String> observationNames,
    List<String> actionNames,
    boolean discrete,
    byte[] observations,
    byte[] actions) {
  static ShownClip of(ClipSource source, Clip clip) {
    Spaces spaces = VideoColumns.dropFrom(source.spaces());
    Episode steps = clip.episode();
    double[] firstAction =
        spaces.actions() instanceof ActionSpace.Discrete choices
            ? new double[] {choices.start().orElse(0)}
            : spaces.source().originsOf(spaces.actions().names());
    return new ShownClip(
        clip.isMadeUp() ? null : source.describe(steps).id(),
        steps.earlierSteps() + clip.start(),
        clip.ending() == Episode.End.TERMINATED,
        spaces.observationShape(),
        spaces.observationNames(),
        spaces.actions().names(),
        spaces.actions() instanceof ActionSpace.Discrete,
        doubles(VideoColumns.ownOf(steps), clip, spaces.source().originsOf(spaces.valueNames())),
        doubles(steps.actions(), clip, firstAction));
  }

  private static byte[] doubles(Rows rows, Clip clip, double[] origins) {
    var bytes =
        ByteBuffer.allocate(Double.BYTES * clip.length() * origins.length)
            .order(ByteOrder.LITTLE_ENDIAN);
    for (int step = clip.start(); step < clip.end(); step++) {
      float[] row = rows.row(step);
      for (int i = 0; i < origins.length; i++) {
        bytes.putDouble(row[i] + origins[i]);
      }
    }
    return bytes.array();
  }
}
