package dev.preflab.session.source;

import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.model.RewardModel;
import dev.preflab.rl.Episode;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.rl.Spaces;
import dev.preflab.storage.VideoEncoding;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Where a session gets its clips. Any thread may call it. */
public interface ClipSource {
  /** Returns the name of the data or the task. */
  String name();

  Spaces spaces();

  /** Returns how frames became some of its columns, if any did. It may wait for that. */
  default @Nullable VideoEncoding video() {
    return null;
  }

  /** Returns the clips that can be asked about now: the same list for as long as they last. */
  List<Clip> clips();

  /** Says whether new clips replace the old ones, as they do while a policy trains. */
  boolean moves();

  /** Returns how many steps the policy behind the clips has taken, if there is one. */
  default long steps() {
    return 0;
  }

  /** Returns what is known of an episode. Teachers and reports may read that; methods never do. */
  RecordedEpisode recorded(Episode episode);

  /** The same for any episode, also one that was made up or came with earlier answers. */
  default RecordedEpisode describe(Episode episode) {
    return episode
        .foreign()
        .map(
            foreign ->
                new RecordedEpisode(
                    (foreign.madeUp() ? "made up: " : "") + foreign.name(), episode, null, null))
        .orElseGet(() -> recorded(episode));
  }

  /**
   * Returns made-up clips that earn much of a reward and can be shown honestly; none unless it
   * allows probes.
   */
  default List<Clip> seek(RewardModel reward, RandomGenerator random) {
    return List.of();
  }

  /** Makes sure that an episode can be found after a restart, and returns by what. */
  Identity keep(Episode episode);

  /** Returns the episode that had this identity, unless it is gone. */
  Optional<Episode> find(Identity stored);
}
