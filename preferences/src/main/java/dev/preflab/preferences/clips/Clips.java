package dev.preflab.preferences.clips;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.rl.Episode;
import java.util.ArrayList;
import java.util.List;

/** Cuts episodes into the clips that questions compare. */
public final class Clips {
  private static final int DEFAULT_LENGTH = 25;

  private Clips() {}

  /** Returns one clip for each episode. */
  public static List<Clip> whole(List<Episode> episodes) {
    return episodes.stream().map(Clip::whole).toList();
  }

  /** Returns 25 steps, or the median episode's length if that is less. */
  public static int defaultLength(List<Episode> episodes) {
    int[] lengths = episodes.stream().mapToInt(Episode::length).sorted().toArray();
    return Math.min(DEFAULT_LENGTH, lengths[(lengths.length - 1) / 2]);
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
  public static List<Clip> like(List<Preference> answers, List<Episode> episodes) {
    List<Clip> labelled = Preference.clipsOf(answers);
    int[] lengths =
        answers.stream()
            .mapToInt(answer -> Math.max(answer.first().length(), answer.second().length()))
            .sorted()
            .toArray();
    return labelled.stream().allMatch(clip -> clip.length() == clip.episode().length())
        ? whole(episodes)
        : cut(episodes, lengths[lengths.length / 2]);
  }
}
