package dev.preflab.labelling.views;

import dev.preflab.preferences.clips.Clip;
import dev.preflab.rl.Episode;
import dev.preflab.rl.Rows;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * All that a rater is given about a clip. It has no field for a true reward.
 *
 * @param episode the name that the user's data gives the episode
 * @param terminated whether the episode ends with it, other than by a time limit
 * @param stride how many steps lie between two rows: 1, unless the clip is very long
 * @param footage what the cameras saw, if anything
 * @param notice why something that should be shown is not
 */
public record ClipView(
    String episode,
    int start,
    int length,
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
  public static ClipView of(Clip clip, String episodeName) {
    Rows observations = clip.episode().observations();
    Rows actions = clip.episode().actions();
    int width = Math.min(observations.width(), MAX_COLUMNS) + actions.width();
    int stride = Math.ceilDiv(clip.length(), Math.clamp(MAX_VALUES / width, 1, MAX_ROWS));
    return new ClipView(
        episodeName,
        clip.start(),
        clip.length(),
        clip.ending() == Episode.End.TERMINATED,
        stride,
        rows(observations, clip, stride),
        rows(actions, clip, stride),
        List.of(),
        null);
  }

  private static float[][] rows(Rows rows, Clip clip, int stride) {
    return IntStream.range(0, Math.ceilDiv(clip.length(), stride))
        .mapToObj(
            i ->
                Arrays.copyOf(
                    rows.row(clip.start() + i * stride), Math.min(rows.width(), MAX_COLUMNS)))
        .toArray(float[][]::new);
  }

  public ClipView withFootage(List<Footage> shown, @Nullable String reason) {
    return new ClipView(
        episode, start, length, terminated, stride, observations, actions, shown, reason);
  }
}
