package dev.preflab.labelling.views;

import dev.preflab.preferences.clips.Clip;
import dev.preflab.rl.Episode;
import dev.preflab.rl.LoggedReward;
import dev.preflab.rl.Rows;
import dev.preflab.rl.Spaces;
import dev.preflab.rl.VideoColumns;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * All that a rater is given about a clip. It has no field for a true reward.
 *
 * @param episode the name that the user's data gives the episode
 * @param madeUp what it shows, if nobody recorded it
 * @param terminated whether the episode ends with it, other than by a time limit
 * @param stride how many steps lie between two rows: 1, unless the clip is very long
 * @param footage what the cameras saw, if anything
 * @param notice why something that should be shown is not
 */
public record ClipView(
    String episode,
    int start,
    int length,
    @Nullable String madeUp,
    boolean terminated,
    int stride,
    float[][] observations,
    float[][] actions,
    List<Footage> footage,
    @Nullable String notice) {

  /** Columns past this many, such as pixels or an embedding, make no time series worth reading. */
  public static final int MAX_COLUMNS = 1024;

  /** About a megabyte of JSON, and more points than a screen has pixels for all but wide data. */
  private static final int MAX_VALUES = 100_000;

  private static final int MAX_ROWS = 2000;

  /** Returns the view of a clip's values alone. */
  public static ClipView of(Spaces spaces, Clip clip, String episodeName) {
    Rows observations = VideoColumns.ownOf(clip.episode());
    Rows actions = clip.episode().actions();
    // Under repair, the data's own reward is a column, and it must not sway a rater.
    int shown =
        Math.min(
            VideoColumns.dropFrom(LoggedReward.dropFrom(spaces)).observationSize(), MAX_COLUMNS);
    int width = Math.max(1, shown + actions.width());
    int stride = Math.ceilDiv(clip.length(), Math.clamp(MAX_VALUES / width, 1, MAX_ROWS));
    return new ClipView(
        episodeName,
        clip.start(),
        clip.length(),
        clip.episode().madeUp().orElse(null),
        clip.ending() == Episode.End.TERMINATED,
        stride,
        rows(observations, shown, clip, stride),
        rows(actions, Math.min(actions.width(), MAX_COLUMNS), clip, stride),
        List.of(),
        null);
  }

  private static float[][] rows(Rows rows, int columns, Clip clip, int stride) {
    return IntStream.range(0, Math.ceilDiv(clip.length(), stride))
        .mapToObj(i -> Arrays.copyOf(rows.row(clip.start() + i * stride), columns))
        .toArray(float[][]::new);
  }

  public ClipView withFootage(List<Footage> shown, @Nullable String reason) {
    return new ClipView(
        episode, start, length, madeUp, terminated, stride, observations, actions, shown, reason);
  }
}
