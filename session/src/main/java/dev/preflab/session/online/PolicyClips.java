package dev.preflab.session.online;

import static java.util.Objects.requireNonNull;

import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.model.RewardModel;
import dev.preflab.preferences.probes.Prober;
import dev.preflab.rl.Camera;
import dev.preflab.rl.Episode;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.rl.Spaces;
import dev.preflab.session.source.ClipSource;
import dev.preflab.session.source.Identity;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.BooleanSupplier;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The latest clips of a policy in training. */
public final class PolicyClips implements ClipSource {
  private final String name;
  private final TeachSettings settings;
  private final Spaces spaces;
  private final ClipOrigins origins;
  private final @Nullable ClipArchive archive;
  private final Set<Episode> archived = Collections.newSetFromMap(new WeakHashMap<>());
  private final Map<String, WeakReference<Episode>> restored = new HashMap<>();
  private volatile List<Clip> recent = List.of();
  private volatile long steps;
  private volatile double stepsPerSecond;
  private volatile boolean rewarded = true;
  private volatile BooleanSupplier probing = () -> false;

  /** Only clips that a camera may replay are stored with the actions before them. */
  PolicyClips(
      String name,
      TeachSettings settings,
      Spaces spaces,
      ClipOrigins origins,
      @Nullable Path folder,
      boolean replayed) {
    this.name = name;
    this.settings = settings;
    this.spaces = spaces;
    this.origins = origins;
    archive = folder == null ? null : new ClipArchive(folder, spaces, origins, replayed);
  }

  /**
   * Reads every batch of the archive. A stored answer finds its clips while the caller holds them.
   */
  synchronized List<List<Clip>> restore() {
    ClipArchive stored = requireNonNull(archive);
    List<List<Clip>> batches = IntStream.range(0, stored.batches()).mapToObj(stored::read).toList();
    for (Clip clip : batches.stream().flatMap(List::stream).toList()) {
      archived.add(clip.episode());
      restored.put(origins.key(clip), new WeakReference<>(clip.episode()));
    }
    return batches;
  }

  /** Stores clips, since nothing could play them again, and returns the number of their batch. */
  synchronized int archive(List<Clip> clips) {
    int batch = archive == null ? 0 : archive.add(clips);
    clips.forEach(clip -> archived.add(clip.episode()));
    return batch;
  }

  /**
   * Takes in newer clips. They push out the oldest, and any of a length that is no longer wanted.
   */
  void add(List<Clip> newer) {
    List<Clip> all = Stream.concat(recent.stream(), newer.stream()).toList();
    List<Clip> fitting = all.stream().filter(settings::fits).toList();
    List<Clip> kept = fitting.size() >= 2 ? fitting : all;
    recent = List.copyOf(kept.subList(Math.max(0, kept.size() - settings.pool()), kept.size()));
  }

  void follow(long stepsDone, double rate) {
    steps = stepsDone;
    stepsPerSecond = rate;
  }

  /** Notes that the environment has no reward of its own. */
  void withoutRewards() {
    rewarded = false;
  }

  public double stepsPerSecond() {
    return stepsPerSecond;
  }

  /** Returns what a camera needs to draw a clip. */
  public Camera.Take take(Clip clip) {
    return origins.of(clip).take();
  }

  /** Returns a name that no clip with other steps has. */
  public String key(Clip clip) {
    return origins.key(clip);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Spaces spaces() {
    return spaces;
  }

  @Override
  public List<Clip> clips() {
    return recent;
  }

  @Override
  public boolean moves() {
    return true;
  }

  @Override
  public long steps() {
    return steps;
  }

  @Override
  public RecordedEpisode recorded(Episode episode) {
    return origins.recorded(Clip.whole(episode), rewarded);
  }

  @Override
  public synchronized Identity keep(Episode episode) {
    Clip clip = Clip.whole(episode);
    if (!archived.contains(episode)) {
      archive(List.of(clip));
    }
    return new Identity(origins.key(clip), origins.name(clip), Map.of());
  }

  @Override
  public synchronized Optional<Episode> find(Identity stored) {
    return Optional.ofNullable(restored.get(stored.key())).map(WeakReference::get);
  }

  /**
   * Allows probes for as long as raters see values alone, since a camera cannot draw made-up steps.
   */
  public void probeWhile(BooleanSupplier valuesAlone) {
    probing = () -> settings.probes() && valuesAlone.getAsBoolean();
  }

  @Override
  public List<Clip> seek(RewardModel reward, RandomGenerator random) {
    return probing.getAsBoolean()
        ? new Prober(spaces, recent, random).consistent(reward, random)
        : List.of();
  }
}
