package dev.preflab.storage.readers;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.rl.Episode;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.storage.arrays.ArrayFile;
import dev.preflab.storage.arrays.FloatTable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;

/** Reads D4RL's and d3rlpy's layout: all steps in one array each, with flags where episodes end. */
final class FlatReader {
  private static final String[] TERMINALS = {"terminals", "terminations", "dones"};
  private static final String[] TIMEOUTS = {"timeouts", "truncations"};
  private static final String EPISODE_ENDS = "episode_terminals";

  private FlatReader() {}

  static Recording read(ArrayFile file, Predicate<String> named) {
    require(
        file.find(TERMINALS)
            .or(() -> file.find(TIMEOUTS))
            .or(() -> file.find(EPISODE_ENDS))
            .isPresent(),
        file.path() + ": nothing says where episodes end; add an array 'terminals' or 'timeouts'");
    Observations observations = Observations.read(file, "observations", named);
    Features actions = Features.read(file, "actions", Recording.ACTION);
    int steps = observations.rows();
    require(
        actions.isEmpty() || actions.rows() == steps,
        file.path() + ": 'actions' and 'observations' differ in length");
    FloatTable rewards = StepArrays.values(file, steps, "rewards");
    BitSet terminals = StepArrays.flags(file, steps, TERMINALS);
    BitSet ends =
        file.has(EPISODE_ENDS)
            ? StepArrays.flags(file, steps, EPISODE_ENDS)
            : StepArrays.flags(file, steps, TIMEOUTS);
    if (!file.has(EPISODE_ENDS)) {
      ends.or(terminals);
    }
    List<RawEpisode> episodes = new ArrayList<>();
    for (int first = 0; first < steps; ) {
      int end = ends.nextSetBit(first);
      int count = (end < 0 ? steps : end + 1) - first;
      var episode = new Episode(observations.slice(first, count), actions.slice(first, count));
      episodes.add(
          new RawEpisode(
              new RecordedEpisode(
                  String.valueOf(episodes.size()),
                  episode,
                  StepArrays.slice(rewards, first, count),
                  null,
                  terminals.get(first + count - 1))));
      first += count;
    }
    return new Recording(
        DataKind.FLAT,
        file.path(),
        observations.columns(),
        actions.columns(),
        episodes,
        List.of(),
        observations.notes(),
        observations.imageShape());
  }

  /**
   * Adds each episode's final observation, which learning does not need and which costs a second
   * array.
   */
  static Recording withFinalObservations(ArrayFile file, Recording recording) {
    Features next = Features.read(file, "next_observations", Recording.UNNAMED_OBSERVATION);
    long steps =
        recording.episodes().stream().mapToLong(raw -> raw.recorded().episode().length()).sum();
    if (!recording.imageShape().isEmpty()
        || next.width() != recording.observations().size()
        || next.rows() != steps) {
      return recording;
    }
    List<RawEpisode> episodes = new ArrayList<>();
    int end = 0;
    for (RawEpisode raw : recording.episodes()) {
      RecordedEpisode old = raw.recorded();
      end += old.episode().length();
      episodes.add(
          new RawEpisode(
              new RecordedEpisode(
                  old.id(), old.episode(), old.rewards(), next.row(end - 1), old.terminated())));
    }
    return new Recording(
        DataKind.FLAT,
        file.path(),
        recording.observations(),
        recording.actions(),
        episodes,
        List.of(),
        recording.notes());
  }
}
