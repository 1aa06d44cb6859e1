package dev.preflab.preferences.probes;

import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.model.RewardModel;
import dev.preflab.rl.Spaces;
import dev.preflab.rl.VideoColumns;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Searches logged clips for what would earn a reward. One thread uses it at a time. */
public final class Prober {
  /** The dynamics of more columns would take long to learn, and be learned badly. */
  private static final int MOST_COLUMNS = 256;

  private static final int MOST_VALUES = 1 << 20;

  private final Logs logs;
  private final @Nullable World world;
  private final @Nullable Repeats repeats;
  private final boolean faithful;

  public Prober(Spaces spaces, List<Clip> clips, RandomGenerator random) {
    logs = Logs.of(spaces, clips);
    boolean modelled =
        spaces.observationSize() <= MOST_COLUMNS
            && !spaces.holdsImages()
            && !VideoColumns.areIn(spaces)
            && logs.length() > 1
            && (long) logs.length() * spaces.observationSize() <= MOST_VALUES;
    World stitched = modelled ? StitchedWorld.of(logs, random).orElse(null) : null;
    Dynamics dynamics = modelled && stitched == null ? new Dynamics(logs, random) : null;
    // Where nothing can be foreseen, nothing says which steps could follow each other.
    repeats = dynamics != null && dynamics.foreseesAny() ? new Repeats(logs, dynamics) : null;
    world =
        repeats != null && spaces.actions().width() > 0
            ? new ModelledWorld(logs, repeats.dynamics(), random)
            : stitched;
    faithful = world != null && world.isFaithful();
  }

  /** Returns the probes of a reward that a person could judge. */
  public List<Clip> consistent(RewardModel reward, RandomGenerator random) {
    return probes(reward, faithful ? plans(reward, random) : List.of(), random).stream()
        .filter(Probe::consistent)
        .map(Probe::clip)
        .toList();
  }

  /** Returns, for each start, the best clips that were found for a reward; none without a world. */
  public List<List<Clip>> plans(RewardModel reward, RandomGenerator random) {
    return world == null ? List.of() : world.explore(reward.evaluator(), random);
  }

  /** Returns a reward's probes, given its plans. */
  public List<Probe> probes(RewardModel reward, List<List<Clip>> plans, RandomGenerator random) {
    List<Probe> probes = new ArrayList<>();
    if (!comparable().isEmpty()) {
      plans.forEach(own -> own.forEach(clip -> probes.add(new Probe(clip, faithful))));
    }
    if (repeats != null) {
      probes.addAll(repeats.standing(random));
      probes.addAll(repeats.dwelling(reward.evaluator(), random));
      probes.addAll(repeats.loops(reward.evaluator(), random));
    }
    return probes;
  }

  /** Returns what random actions do, from which a plan's gain is counted. */
  public List<Clip> aimless(RandomGenerator random) {
    return world == null ? logs.clips() : world.wander(random);
  }

  /** Returns the logged clips, unless plans are too short to be compared with them. */
  public List<Clip> comparable() {
    return logs.length() <= ModelledWorld.MOST_STEPS || faithful ? logs.clips() : List.of();
  }
}
