package dev.preflab.storage.readers;

import static java.util.Objects.requireNonNull;

import dev.preflab.core.BadInputException;
import dev.preflab.storage.csv.CsvText;
import dev.preflab.storage.csv.TableRow;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Tells which of a table's rows make each episode: by ids, or else by step numbers and flags. */
final class TableEpisodes {
  /** An episode's id, and the copy of the environment that ran it. */
  private record Key(String id, List<String> stream) {}

  private final Path file;
  private final List<String> header;
  private final int id;
  private final int step;
  private final int[] streams;
  private final EpisodeRows<Key> rows = new EpisodeRows<>();
  private @Nullable Key current;

  TableEpisodes(Path file, List<String> header) {
    this.file = file;
    this.header = header;
    id = Role.EPISODE.among(header, file).map(header::indexOf).orElse(-1);
    step = Role.STEP.among(header, file).map(header::indexOf).orElse(-1);
    streams =
        IntStream.range(0, header.size())
            .filter(i -> Role.of(header.get(i)).equals(Optional.of(Role.STREAM)))
            .toArray();
  }

  int idColumn() {
    return id;
  }

  /** Returns the names of the columns of ids and of step numbers. */
  List<String> names() {
    return IntStream.of(id, step).filter(column -> column >= 0).mapToObj(header::get).toList();
  }

  boolean isEmpty() {
    return current == null;
  }

  /** Says whether a row belongs with the one before it. */
  boolean continues(TableRow row) {
    boolean same = current != null && (id < 0 || row.is(id, current.id));
    for (int i = 0; same && i < streams.length; i++) {
      same = row.is(streams[i], requireNonNull(current).stream.get(i));
    }
    return same;
  }

  void add(TableRow row) {
    if (current == null || !continues(row)) {
      if (id >= 0 && row.isBlank(id)) {
        throw row.error(id, "the cell is empty, but every row below the header must be a step");
      }
      current =
          new Key(
              id < 0
                  ? file.getFileName().toString().replaceFirst("(?i)(?<=.)\\.[^.]*(\\.gz)?$", "")
                  : CsvText.unguard(row.text(id)),
              IntStream.of(streams).mapToObj(row::text).toList());
    }
    rows.add(current, step < 0 ? Double.NaN : row.number(step));
  }

  double @Nullable [] stepNumbers(int[] episode) {
    return rows.stepNumbers(episode);
  }

  /** Returns each episode's rows in order, by its id. */
  Map<String, int[]> finish(EpisodeEnds ends, List<String> notes) {
    Map<String, int[]> gathered = byId(rows.finish());
    if (id >= 0) {
      gathered.replaceAll((name, episode) -> rows.requireOrder(file, name, episode));
      notes.addAll(ends.study(List.copyOf(gathered.values())));
      if (step < 0) {
        gathered.forEach((name, episode) -> requireOneEnd(name, episode, ends));
      }
      return gathered;
    }
    // Step numbers that occur again must start again with each episode.
    gathered.replaceAll(
        (_, stream) -> rows.repeatedStep(stream).isPresent() ? stream : rows.sorted(stream));
    notes.addAll(ends.study(List.copyOf(gathered.values())));
    List<int[]> episodes =
        gathered.values().stream().flatMap(stream -> cut(stream, ends).stream()).toList();
    String stem = isEmpty() ? "" : requireNonNull(current).id;
    Map<String, int[]> byId = new LinkedHashMap<>();
    episodes.forEach(
        episode -> byId.put(episodes.size() == 1 ? stem : String.valueOf(byId.size()), episode));
    return byId;
  }

  private List<int[]> cut(int[] stream, EpisodeEnds ends) {
    if (rows.repeatedStep(stream).isPresent()) {
      double first = IntStream.of(stream).mapToDouble(rows::step).min().orElseThrow();
      List<int[]> episodes = EpisodeEnds.cut(stream, (_, next) -> rows.step(next) == first);
      boolean mixed =
          episodes.stream().filter(episode -> episode.length == 1).count() * 2 > episodes.size()
              && ends.isEmpty();
      return (mixed ? List.of(stream) : episodes)
          .stream()
              .map(episode -> rows.requireOrder(file, requireNonNull(current).id, episode))
              .toList();
    }
    boolean endsOnce =
        !ends.has(Role.FIRST)
            && !ends.isEnd(stream[0])
            && IntStream.range(1, stream.length)
                .noneMatch(i -> ends.isEnd(stream[i - 1]) && !ends.isEnd(stream[i]));
    return endsOnce ? List.of(stream) : ends.cut(stream);
  }

  /**
   * Gives each copy's episodes ids of their own, where copies share one. A column that seemed to
   * name the copy, but changes at most steps, holds something else.
   */
  private Map<String, int[]> byId(Map<Key, int[]> byKey) {
    Map<String, List<Key>> sharing =
        byKey.keySet().stream()
            .collect(Collectors.groupingBy(Key::id, LinkedHashMap::new, Collectors.toList()));
    Function<List<Key>, int[]> joined =
        keys -> keys.stream().map(byKey::get).flatMapToInt(IntStream::of).sorted().toArray();
    boolean apart =
        byKey.size() > sharing.size()
            && byKey.values().stream().mapToLong(episode -> episode.length).sum()
                >= 2L * byKey.size()
            && (step < 0
                || sharing.values().stream()
                    .anyMatch(keys -> rows.repeatedStep(joined.apply(keys)).isPresent()));
    Map<String, int[]> byId = new LinkedHashMap<>();
    if (apart) {
      byKey.forEach(
          (key, episode) -> byId.put(String.join("/", key.stream) + "/" + key.id, episode));
    } else {
      sharing.forEach((name, keys) -> byId.put(name, joined.apply(keys)));
    }
    return byId;
  }

  /** Without step numbers, only the flags can show that two episodes share an id. */
  private void requireOneEnd(String name, int[] episode, EpisodeEnds ends) {
    for (int t = 1; t < episode.length - 1; t++) {
      if (ends.endsBetween(episode[t - 1], episode[t]) && !ends.isEnd(episode[t])) {
        throw new BadInputException(
            "%s: episode %s goes on after its end flag at step %d; give each episode its own id in a column 'episode'"
                .formatted(file, CsvText.quote(name), t - 1));
      }
    }
  }
}
