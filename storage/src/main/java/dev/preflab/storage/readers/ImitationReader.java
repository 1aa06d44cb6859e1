package dev.preflab.storage.readers;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.rl.Episode;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.storage.arrays.FloatTable;
import dev.preflab.storage.arrays.NpzFile;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;

/**
 * Reads the imitation library's npz, in which each episode has one more observation than actions.
 */
final class ImitationReader {
  private ImitationReader() {}

  static Recording read(NpzFile file, Predicate<String> named) {
    Observations observations = Observations.read(file, "obs", named);
    Features actions = Features.read(file, "acts", Recording.ACTION);
    require(!actions.isEmpty(), file.path() + ": it has no array 'acts'");
    int steps = actions.rows();
    double[] splits = file.exactValues("indices");
    require(
        observations.rows() == steps + splits.length + 1,
        "%s: %d observations do not fit %d actions in %d episodes"
            .formatted(file.path(), observations.rows(), steps, splits.length + 1));
    FloatTable rewards = StepArrays.values(file, steps, "rews");
    BitSet terminal = StepArrays.flags(file, splits.length + 1, "terminal");
    List<RawEpisode> episodes = new ArrayList<>();
    int first = 0;
    for (int i = 0; i <= splits.length; i++) {
      int end = i < splits.length ? (int) splits[i] : steps;
      require(
          end > first && end <= steps,
          file.path()
              + ", array 'indices': its values must rise, and stay below the number of actions");
      int count = end - first;
      var episode = new Episode(observations.slice(first + i, count), actions.slice(first, count));
      episodes.add(
          new RawEpisode(
              new RecordedEpisode(
                  String.valueOf(i),
                  episode,
                  StepArrays.slice(rewards, first, count),
                  observations.row(end + i),
                  terminal.get(i))));
      first = end;
    }
    return new Recording(
        DataKind.IMITATION,
        file.path(),
        observations.columns(),
        actions.columns(),
        episodes,
        List.of(),
        observations.notes(),
        observations.imageShape());
  }
}
