package dev.preflab.session.source;

import static java.util.Objects.requireNonNull;

import dev.preflab.core.Sampling;
import dev.preflab.core.Seeds;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.model.RewardModel;
import dev.preflab.preferences.probes.Prober;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.Episode;
import dev.preflab.rl.LoggedReward;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.rl.Spaces;
import dev.preflab.storage.VideoEncoding;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The clips of episodes that were recorded earlier. */
public final class DatasetClips implements ClipSource {
  private static final int PROBED_CLIPS = 2048;

  private final String name;
  private final Dataset dataset;
  private final List<Clip> clips;
  private final Function<Episode, Map<String, Long>> columnHashes;
  private final Map<Episode, RecordedEpisode> recorded = new HashMap<>();
  private Supplier<@Nullable VideoEncoding> video = () -> null;
  private boolean probing;
  private Predicate<Clip> judged = _ -> true;
  private @Nullable Prober prober;

  // Hashing reads all of the data, so these are filled only when a stored answer needs them.
  private final Map<Episode, String> keys = new HashMap<>();
  private final Map<String, Episode> byKey = new HashMap<>();
  private final Map<Long, List<Episode>> byColumn = new HashMap<>();

  /** Takes episodes whose columns never change. */
  public DatasetClips(String name, Dataset dataset, List<Clip> clips) {
    this(name, dataset, clips, _ -> Map.of());
  }

  /** Takes episodes from a file, with a hash of each of their columns in it. */
  public DatasetClips(
      String name,
      Dataset dataset,
      List<Clip> clips,
      Function<Episode, Map<String, Long>> columnHashes) {
    this.name = name;
    this.dataset = dataset;
    this.clips = List.copyOf(clips);
    this.columnHashes = columnHashes;
    dataset.recorded().forEach(item -> recorded.put(item.episode(), item));
  }

  public Dataset dataset() {
    return dataset;
  }

  /** Returns the same data with other clips. */
  public DatasetClips cutInto(List<Clip> others) {
    return new DatasetClips(name, dataset, others, columnHashes).filmed(video);
  }

  /** Allows probes, which only a teacher who goes by a clip's values can judge. Returns itself. */
  public DatasetClips probing(boolean allowed) {
    return probing(allowed, _ -> true);
  }

  /** Allows those probes that the teacher can judge. Returns itself. */
  public DatasetClips probing(boolean allowed, Predicate<Clip> judged) {
    this.judged = judged;
    probing = allowed && !LoggedReward.isIn(spaces());
    return this;
  }

  /** Says how frames become its columns. Returns itself. */
  public DatasetClips filmed(Supplier<@Nullable VideoEncoding> encoding) {
    video = encoding;
    return this;
  }

  @Override
  public @Nullable VideoEncoding video() {
    return video.get();
  }

  @Override
  public List<Clip> seek(RewardModel reward, RandomGenerator random) {
    if (probing && prober == null) {
      RandomGenerator fixed = new Seeds(0).random();
      prober = new Prober(spaces(), Sampling.atMost(PROBED_CLIPS, clips, fixed), fixed);
    }
    return prober == null
        ? List.of()
        : prober.consistent(reward, random).stream().filter(judged).toList();
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Spaces spaces() {
    return dataset.spaces();
  }

  @Override
  public List<Clip> clips() {
    return clips;
  }

  @Override
  public boolean moves() {
    return false;
  }

  @Override
  public RecordedEpisode recorded(Episode episode) {
    return requireNonNull(recorded.get(episode));
  }

  @Override
  public synchronized Identity keep(Episode episode) {
    indexKeys();
    return new Identity(
        requireNonNull(keys.get(episode)), recorded(episode).id(), columnHashes.apply(episode));
  }

  @Override
  public synchronized Optional<Episode> find(Identity stored) {
    indexKeys();
    return Optional.ofNullable(byKey.get(stored.key())).or(() -> findByColumns(stored));
  }

  /** Of several episodes that are alike in these columns, only the one of the same name counts. */
  private Optional<Episode> findByColumns(Identity stored) {
    if (byColumn.isEmpty() && !stored.columns().isEmpty()) {
      for (Episode episode : dataset.episodes()) {
        Set.copyOf(columnHashes.apply(episode).values())
            .forEach(hash -> byColumn.computeIfAbsent(hash, _ -> new ArrayList<>()).add(episode));
      }
    }
    List<Episode> alike =
        stored.columns().values().stream()
            .map(byColumn::get)
            .filter(Objects::nonNull)
            .min(Comparator.comparingInt(List::size))
            .orElse(List.of())
            .stream()
            .filter(episode -> keep(episode).sharesStepsWith(stored))
            .toList();
    return alike.stream()
        .filter(episode -> alike.size() == 1 || recorded(episode).id().equals(stored.name()))
        .findFirst();
  }

  private void indexKeys() {
    if (keys.isEmpty()) {
      List<String> all = dataset.keys();
      for (int i = 0; i < all.size(); i++) {
        keys.put(dataset.recorded().get(i).episode(), all.get(i));
        byKey.put(all.get(i), dataset.recorded().get(i).episode());
      }
    }
  }
}
