package dev.preflab.storage.readers;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.BadInputException;
import dev.preflab.storage.arrays.ArrayFile;
import dev.preflab.storage.arrays.Limits;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Reads data in which each episode has arrays of its own, as those of Minari and robomimic do. */
final class EpisodeGroups {
  /** The arrays of one episode, which may have no steps. */
  record Content(Observations observations, Features actions, Optional<RawEpisode> episode) {
    /**
     * Reads the rewards and flags that go with these observations and actions.
     *
     * @param padding how many rows of all but the observations follow the last step
     */
    static Content complete(
        String id,
        ArrayFile file,
        Observations observations,
        Features actions,
        String rewards,
        Map<String, Role> flags,
        int padding) {
      int rows =
          actions.isEmpty()
              ? file.find(rewards)
                  .map(name -> (int) file.array(name).length())
                  .orElse(observations.rows())
              : actions.rows();
      if (rows <= padding) {
        return new Content(observations, actions, Optional.empty());
      }
      int[] steps = StepArrays.range(0, rows - padding);
      if (observations.rows() != steps.length && observations.rows() != steps.length + 1) {
        throw new BadInputException(
            "%s, episode %s: %d observations do not fit %d steps"
                .formatted(file.path(), id, observations.rows(), steps.length));
      }
      return new Content(
          observations,
          actions,
          Optional.of(
              new RawEpisode(
                  id,
                  observations.pick(steps),
                  actions.pick(steps),
                  StepArrays.rewards(file, rewards, rows).apply(steps),
                  observations.rows() > steps.length ? observations.pick(steps.length) : null,
                  EpisodeEnds.read(file, flags, rows).ending(steps))));
    }
  }

  private EpisodeGroups() {}

  /** Returns the numbers of the names that are a prefix and a number, in order. */
  static List<String> ids(List<String> names, String prefix) {
    return Folders.byNumber(
        names.stream()
            .filter(Pattern.compile(prefix + "\\d+").asMatchPredicate())
            .map(name -> name.substring(prefix.length()))
            .toList(),
        id -> id);
  }

  /** Reads the episodes with these ids, which must all have the first one's columns. */
  static Recording read(
      DataKind kind, Path path, List<String> ids, Function<String, Content> reader) {
    require(!ids.isEmpty(), path + ": it holds no episodes");
    Content first = reader.apply(ids.getFirst());
    var steps = new AtomicLong();
    List<Optional<RawEpisode>> episodes =
        InOrder.map(
            ids,
            id -> {
              Content content = id.equals(ids.getFirst()) ? first : reader.apply(id);
              content
                  .episode()
                  .ifPresent(
                      episode -> {
                        require(
                            content.observations().hasColumnsOf(first.observations())
                                && content.actions().hasColumnsOf(first.actions()),
                            path
                                + ", episode "
                                + id
                                + ": it has other columns than episode "
                                + ids.getFirst());
                        long total = steps.addAndGet(episode.length());
                        Limits.check(path, total, 1);
                        Limits.checkMemory(
                            path,
                            (double) total
                                * (first.observations().bytesPerStep()
                                    + first.actions().bytesPerStep()));
                      });
              return content.episode();
            });
    return Recording.of(
        kind,
        path,
        first.observations(),
        first.actions().columns(),
        episodes.stream().flatMap(Optional::stream).toList(),
        new Recording.Plain());
  }
}
