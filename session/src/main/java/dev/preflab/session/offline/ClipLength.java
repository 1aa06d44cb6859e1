package dev.preflab.session.offline;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.Settings;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Clips;
import dev.preflab.preferences.robust.Cut;
import dev.preflab.rl.Episode;
import java.util.List;

/**
 * How episodes from a file are cut into clips: the key {@code clip-length}.
 *
 * @param setting a number of steps, "episode" for whole episodes, or "auto"
 */
public record ClipLength(String setting) {
  public static final String KEY = "clip-length";
  public static final String WHOLE = "episode";
  private static final String AUTO = "auto";

  public ClipLength {
    require(
        setting.equals(WHOLE) || setting.equals(AUTO) || setting.matches("[1-9]\\d{0,8}"),
        "the clip length must be a number of steps from 1 up, or 'episode', not '" + setting + "'");
  }

  public static ClipLength from(Settings settings) {
    var length =
        new ClipLength(
            settings.get(
                KEY,
                AUTO,
                "Steps in a clip; 'episode' for whole episodes; 'auto' for 25 (3 seconds, if the data is known to be faster), or the median episode's length if that is less."));
    if (!Cut.from(settings).isSet()) {
      return length;
    }
    require(
        length.isAuto() || length.setting.equals(WHOLE),
        "--drop asks about whole episodes, so it cannot go with --clip-length " + length.setting);
    return new ClipLength(WHOLE);
  }

  public boolean isAuto() {
    return setting.equals(AUTO);
  }

  /**
   * Returns the clips, of which there are at least two. The rate of the steps is 0 if it is
   * unknown.
   */
  public List<Clip> cut(List<Episode> episodes, double stepsPerSecond) {
    List<Clip> clips =
        setting.equals(WHOLE)
            ? Clips.whole(episodes)
            : Clips.cut(
                episodes,
                isAuto()
                    ? Clips.defaultLength(episodes, stepsPerSecond)
                    : Integer.parseInt(setting));
    require(
        clips.size() >= 2,
        "a comparison needs two clips, but the data gives %d; its longest episode has %d steps, so choose a shorter --clip-length"
            .formatted(clips.size(), episodes.stream().mapToInt(Episode::length).max().orElse(0)));
    return clips;
  }
}
