package dev.preflab.bench.wishes;

import dev.preflab.bench.store.Key;
import dev.preflab.bench.store.Shelf;
import dev.preflab.bench.store.Store;
import dev.preflab.core.Progress;
import dev.preflab.core.Seeds;
import dev.preflab.core.Settings;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.Episode;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.rl.Rows;
import dev.preflab.rl.Spaces;
import dev.preflab.session.catalogue.Catalogue;
import dev.preflab.session.offline.DatasetSettings;
import dev.preflab.session.offline.Expert;
import dev.preflab.session.offline.SnapshotDataset;
import dev.preflab.session.policy.PolicySpec;
import dev.preflab.storage.PackedRows;
import dev.preflab.storage.StoredFormat;
import dev.preflab.storage.datasets.DataFiles;
import dev.preflab.tasks.rover.RoverLog;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The episodes that wishes are about: public data, a policy's in MuJoCo, or the rover's. */
enum Log {
  ROVER(""),
  DOOR("minari/D4RL/door/human-v2"),
  LIFT("human-pairs/lift.npz"),
  WALKER("human-pairs/walker2d-medium-expert.npz"),
  HOPPER("gym:Hopper-v5"),
  CHEETAH("gym:HalfCheetah-v5"),
  REACHER("gym:Reacher-v5"),
  ANT("gym:Ant-v5");

  private static final int EPISODES = 400;
  private static final Map<String, String> POLICY_KEYS =
      Map.of("steps", "200000", "gym.time-limit", "200");

  private record Steps(float[] observations, float[] actions) {}

  private record Played(Spaces spaces, List<Steps> episodes) {}

  private static final Shelf<Played> PLAYED =
      new Shelf<>("logs", new StoredFormat("preflab-bench-log", 1), Played.class);

  private final String source;

  Log(String source) {
    this.source = source;
  }

  /**
   * Returns the key under which a simulator's log is stored. It holds no code: any policy will do.
   */
  Optional<Key> key() {
    return Optional.of(source)
        .filter(task -> task.startsWith("gym:"))
        .map(task -> Key.of(task, Settings.defaults()).with("policy", new TreeMap<>(POLICY_KEYS)));
  }

  Dataset read(Path publicData, Catalogue catalogue, Store store) {
    if (key().isEmpty()) {
      return this == ROVER
          ? RoverLog.draw(2 * EPISODES, new Seeds(0))
          : DataFiles.read(publicData.resolve(source)).dataset();
    }
    Played played = store.obtain(PLAYED, key().orElseThrow(), () -> play(catalogue));
    Spaces spaces = played.spaces;
    return new Dataset(
        spaces,
        played.episodes.stream()
            .map(
                steps ->
                    new RecordedEpisode(
                        "",
                        new Episode(
                            Rows.of(spaces.observationSize(), steps.observations),
                            Rows.of(spaces.actions().width(), steps.actions)),
                        null,
                        null))
            .toList());
  }

  /** Records an untrained, a half-trained and a trained policy. */
  private Played play(Catalogue catalogue) {
    PolicySpec spec =
        PolicySpec.resolve(new Settings(POLICY_KEYS).with("task", source), catalogue::task);
    var settings = new DatasetSettings(EPISODES, DatasetSettings.Variant.TEST);
    Dataset drawn =
        SnapshotDataset.draw(spec, settings, Expert.train(spec, settings, Progress.NONE));
    // Without their names, as most datasets have them.
    Spaces spaces =
        Spaces.of(
            Spaces.numbered("obs_", drawn.spaces().observationSize()),
            ActionSpace.Continuous.unbounded(
                Spaces.numbered("action_", drawn.spaces().actions().width())));
    return new Played(
        spaces,
        drawn.episodes().stream()
            .map(episode -> new Steps(flat(episode.observations()), flat(episode.actions())))
            .toList());
  }

  private static float[] flat(Rows rows) {
    return PackedRows.unpackFloats(PackedRows.packFloats(rows, 0, rows.count()));
  }
}
