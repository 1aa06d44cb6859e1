package dev.preflab.labelling.store;

import static java.util.Objects.requireNonNull;

import dev.preflab.preferences.clips.Clip;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.Episode;
import dev.preflab.rl.RecordedEpisode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The episodes that questions may be about, each with the key that the store knows it by and the
 * name that users know it by. It may grow while raters work.
 */
public final class EpisodeIndex {
  private record Entry(String key, String name, Episode episode) {}

  private final Map<String, Entry> byKey = new ConcurrentHashMap<>();
  private final Map<Episode, Entry> byEpisode = new ConcurrentHashMap<>();

  /** Indexes a dataset under these keys, one for each episode. */
  public static EpisodeIndex of(Dataset dataset, List<String> keys) {
    var index = new EpisodeIndex();
    for (int i = 0; i < keys.size(); i++) {
      RecordedEpisode recorded = dataset.recorded().get(i);
      index.add(keys.get(i), recorded.id(), recorded.episode());
    }
    return index;
  }

  public void add(String key, String name, Episode episode) {
    var entry = new Entry(key, name, episode);
    byKey.put(key, entry);
    byEpisode.put(episode, entry);
  }

  public String name(Episode episode) {
    return entry(episode).name();
  }

  public Optional<String> nameOfKey(String key) {
    return Optional.ofNullable(byKey.get(key)).map(Entry::name);
  }

  public StoredClip stored(Clip clip) {
    return new StoredClip(entry(clip.episode()).key(), clip.start(), clip.length());
  }

  /** Returns the clip, unless its episode is no longer among these. */
  public Optional<Clip> find(StoredClip clip) {
    return Optional.ofNullable(byKey.get(clip.episodeKey()))
        .map(entry -> new Clip(entry.episode(), clip.start(), clip.length()));
  }

  private Entry entry(Episode episode) {
    return requireNonNull(byEpisode.get(episode), "the episode was never added to the index");
  }
}
