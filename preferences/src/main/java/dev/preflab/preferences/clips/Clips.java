package dev.preflab.preferences.clips;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.rl.Episode;
import java.util.ArrayList;
import java.util.List;

/** Cuts episodes into the clips that questions compare. */
public final class Clips {
  private static final int DEFAULT_LENGTH = 25;
  private static final int LEAST_SECONDS = 3;

  private Clips() {}

  /** Returns one clip for each episode. */
  public static List<Clip> whole(List<Episode> episodes) {
    return episodes.stream().map(Clip::whole).toList();
  }

  /** Returns 25 steps, or the median episode's length if that is less. */
  public static int defaultLength(List<Episode> episodes) {
    return defaultLength(episodes, 0);
  }

  /** The same, with three seconds in place of the 25 steps where those are too few to judge. */
  public static int defaultLength(List<Episode> episodes, double stepsPerSecond) {
    int[] lengths = episodes.stream().mapToInt(Episode::length).sorted().toArray();
    return (int)
        Math.min(
            Math.max(DEFAULT_LENGTH, Math.round(LEAST_SECONDS * stepsPerSecond)),
            lengths[(lengths.length - 1) / 2]);
  }

  /**
   * Tiles each episode with clips of one length. Where it terminates, the last clip is cut short:
   * for the rest of its time, the episode has ended. Otherwise the last may overlap the one before,
   * and an episode that is too short gives none.
   */
  public static List<Clip> cut(List<Episode> episodes, int length) {
    require(length >= 1, "the clip length must be at least 1");
    List<Clip> clips = new ArrayList<>();
    for (Episode episode : episodes) {
      for (int start = 0; start < episode.length(); start += length) {
        if (episode.end() == Episode.End.TERMINATED) {
          clips.add(new Clip(episode, start, Math.min(length, episode.length() - start)));
        } else if (length <= episode.length()) {
          clips.add(new Clip(episode, Math.min(start, episode.length() - length), length));
        }
      }
    }
    return clips;
  }

  /** Returns clips from all of the episodes, cut like those of the answers. */
  public static List<Clip> like(List<? extends Feedback> answers, List<Episode> episodes) {
    List<? extends Feedback> judged =
        answers.stream().filter(answer -> !(answer instanceof Feedback.Demonstration)).toList();
    if (judged.isEmpty()) {
      return cut(episodes, defaultLength(episodes));
    }
    int[] lengths =
        judged.stream()
            .mapToInt(answer -> answer.clips().stream().mapToInt(Clip::length).max().orElseThrow())
            .sorted()
            .toArray();
    return Preference.clipsOf(judged).stream()
            .allMatch(clip -> clip.length() == clip.episode().length())
        ? whole(episodes)
        : cut(episodes, lengths[lengths.length / 2]);
  }
}
