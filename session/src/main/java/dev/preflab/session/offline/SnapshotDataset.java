package dev.preflab.session.offline;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.Seeds;
import dev.preflab.rl.Agent;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.EpisodeRecorder;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.session.policy.PolicySpec;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/**
 * Draws the offline dataset in the training variant, as Appendix D of the IMPEC paper describes.
 */
public final class SnapshotDataset {
  private static final double LOW_RETURN = 5;
  private static final double LOW_SHARE = 0.1;
  private static final int EPISODES_PER_REFILL = 60;

  /** Snapshots that almost never earn more than a low return would make the draw endless. */
  private static final int MAX_DRAWS_PER_EPISODE = 200;

  private SnapshotDataset() {}

  /** Plays each episode with a random snapshot. On grids, low returns fill at most a tenth. */
  public static Dataset draw(PolicySpec spec, DatasetSettings settings, Expert expert) {
    Seeds seeds = spec.seeds().child("dataset");
    RandomGenerator random = seeds.random("snapshots");
    List<Deque<RecordedEpisode>> played =
        Stream.<Deque<RecordedEpisode>>generate(ArrayDeque::new)
            .limit(expert.snapshots().size())
            .toList();
    List<RecordedEpisode> kept = new ArrayList<>();
    int lowLeft = (int) (LOW_SHARE * settings.episodes());
    for (long draw = 0; kept.size() < settings.episodes(); draw++) {
      require(
          draw < (long) MAX_DRAWS_PER_EPISODE * settings.episodes(),
          "the expert almost never earns more than 5 in the training variant; raise steps");
      int snapshot = random.nextInt(played.size());
      if (played.get(snapshot).isEmpty()) {
        Agent agent =
            expert.snapshots().get(snapshot).sampling(seeds.child(draw).random("actions"));
        played
            .get(snapshot)
            .addAll(
                EpisodeRecorder.record(
                        spec.forExpert().problem().training(),
                        agent,
                        EPISODES_PER_REFILL,
                        seeds.child(draw))
                    .recorded());
      }
      RecordedEpisode next = played.get(snapshot).remove();
      if (spec.problem().grid() == null || next.trueReturn() > LOW_RETURN || lowLeft-- > 0) {
        kept.add(
            new RecordedEpisode(
                Integer.toString(kept.size()),
                next.episode(),
                next.rewards(),
                next.finalObservation()));
      }
    }
    return spec.problem().observed(new Dataset(expert.snapshots().getFirst().spaces(), kept));
  }
}
