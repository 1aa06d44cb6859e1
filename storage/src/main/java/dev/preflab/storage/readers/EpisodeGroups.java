package dev.preflab.storage.readers;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.rl.Episode;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.storage.arrays.ArrayFile;
import dev.preflab.storage.arrays.FloatTable;
import dev.preflab.storage.arrays.Hdf5File;
import dev.preflab.storage.arrays.Limits;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads HDF5 files that have a group for each episode, as Minari's and robomimic's do. */
final class EpisodeGroups {
  /** The arrays of one episode. */
  record Content(
      int steps,
      Observations observations,
      Features actions,
      @Nullable FloatTable rewards,
      BitSet terminals) {}

  private final Hdf5File parent;
  private final String prefix;
  private final Function<Hdf5File, Content> reader;
  private final List<String> names;
  private final Content first;
  private final AtomicLong steps = new AtomicLong();

  /** The episodes are the groups named {@code prefix} and a number, which is their id. */
  EpisodeGroups(Hdf5File parent, String prefix, Function<Hdf5File, Content> reader) {
    this.parent = parent;
    this.prefix = prefix;
    this.reader = reader;
    names = names(parent, "", prefix);
    require(!names.isEmpty(), parent.path() + ": it holds no episodes");
    first = reader.apply(parent.group(names.getFirst()));
  }

  static List<String> names(ArrayFile file, String group, String prefix) {
    return Folders.byNumber(
        file.children(group).stream()
            .filter(Pattern.compile(prefix + "\\d+").asMatchPredicate())
            .toList(),
        name -> name);
  }

  /** Returns the first episode's arrays, whose columns all others share. */
  Content first() {
    return first;
  }

  List<RawEpisode> episodes() {
    List<Optional<RawEpisode>> read = InOrder.map(names, this::episode);
    return read.stream().flatMap(Optional::stream).toList();
  }

  private Optional<RawEpisode> episode(String name) {
    Content content = name.equals(names.getFirst()) ? first : reader.apply(parent.group(name));
    Observations observations = content.observations();
    int count = content.steps();
    if (count == 0) {
      return Optional.empty();
    }
    String place = parent.path() + ", group '" + name + "': ";
    require(
        observations.hasColumnsOf(first.observations())
            && content.actions().hasColumnsOf(first.actions()),
        place + "it has other columns than " + names.getFirst());
    require(
        observations.rows() == count || observations.rows() == count + 1,
        place + observations.rows() + " observations do not fit " + count + " steps");
    long total = steps.addAndGet(count);
    Limits.check(parent.path(), total, content.actions().width());
    Limits.checkMemory(
        parent.path(),
        (double) total * (observations.bytesPerStep() + content.actions().bytesPerStep()));
    var episode = new Episode(observations.slice(0, count), content.actions().slice(0, count));
    return Optional.of(
        new RawEpisode(
            new RecordedEpisode(
                name.substring(prefix.length()),
                episode,
                StepArrays.slice(content.rewards(), 0, count),
                observations.rows() > count ? observations.row(count) : null,
                content.terminals().get(count - 1))));
  }

  /** Reads the rewards and flags that go with these observations and actions. */
  static Content complete(
      Hdf5File group, Observations observations, Features actions, String terminals) {
    int count =
        actions.isEmpty()
            ? group
                .find("rewards")
                .map(name -> (int) group.array(name).length())
                .orElse(observations.rows())
            : actions.rows();
    return new Content(
        count,
        observations,
        actions,
        StepArrays.values(group, count, "rewards"),
        StepArrays.flags(group, count, terminals));
  }
}
