package dev.preflab.rl;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.BadInputException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds some wanted columns among given ones: by name, or by position where one side has none. */
final class ColumnMatch {
  private static final Pattern GENERATED = Pattern.compile("(obs|action)(_\\d{1,9})?");
  private static final Pattern WORD_BREAK = Pattern.compile("[\\s_.\\[\\]-]+");
  private static final Pattern NUMBER = Pattern.compile("-?\\d{1,9}");
  private static final int MOST_LISTED = 8;

  /**
   * One side's columns.
   *
   * @param owner what a message calls it
   * @param flat see {@link Source}
   */
  record Side(String owner, List<String> names, List<String> flat, Source source) {
    double origin(String name) {
      return source.origins().getOrDefault(name, 0.0);
    }

    /** Returns the flat vector in its true order: a table may list obs_10 before obs_2. */
    List<String> vector() {
      return isUnnamed()
          ? flat.stream()
              .sorted(Comparator.comparingInt(String::length).thenComparing(ColumnMatch::key))
              .toList()
          : flat;
    }

    boolean isUnnamed() {
      return !flat.isEmpty() && flat.stream().allMatch(ColumnMatch::isGenerated);
    }

    long generatedColumns() {
      return (flat.isEmpty() ? names : flat).stream().filter(ColumnMatch::isGenerated).count();
    }
  }

  private final Side wanted;
  private final Side given;
  private final List<String> notes;
  private final Map<String, Integer> byName = new HashMap<>();
  private final Map<String, List<Integer>> byKey = new HashMap<>();

  /** For each column of categories, where each category's indicator is. */
  private final Map<String, Map<String, Integer>> indicators = new HashMap<>();

  ColumnMatch(Side wanted, Side given, List<String> notes) {
    this.wanted = wanted;
    this.given = given;
    this.notes = notes;
    for (int at = 0; at < given.names.size(); at++) {
      String name = given.names.get(at);
      int split = name.indexOf('=');
      byName.put(name, at);
      if (split < 0) {
        byKey.computeIfAbsent(key(name), _ -> new ArrayList<>()).add(at);
      } else {
        indicators
            .computeIfAbsent(key(name.substring(0, split)), _ -> new HashMap<>())
            .put(name.substring(split + 1), at);
      }
    }
  }

  private static boolean isGenerated(String name) {
    return GENERATED.matcher(key(name)).matches();
  }

  /** Returns the form in which "Pole Angle" and "pole_angle" are one name. */
  private static String key(String name) {
    String plain = Normalizer.normalize(name, Normalizer.Form.NFKC).strip();
    return String.join("_", WORD_BREAK.split(plain.toLowerCase(Locale.ROOT)));
  }

  /** Returns where each wanted column comes from, or throws an error that names the first lack. */
  List<Pick> picks() {
    List<Optional<Pick>> named = wanted.names.stream().map(this::named).toList();
    // obs_2 of four columns has nothing to do with obs_2 of six.
    boolean sameVector =
        !wanted.isUnnamed()
            || given.generatedColumns() == wanted.generatedColumns()
            || given.generatedColumns() == wanted.names.size();
    if (sameVector && named.stream().allMatch(Optional::isPresent)) {
      noteNewCategories();
      return named.stream().map(Optional::orElseThrow).toList();
    }
    if ((wanted.isUnnamed() || given.isUnnamed())
        && !wanted.flat.isEmpty()
        && !given.flat.isEmpty()) {
      return positional();
    }
    throw new BadInputException(
        "%s has no column '%s', which %s needs; its columns are %s"
            .formatted(
                given.owner,
                wanted.names.get(Math.max(0, named.indexOf(Optional.empty()))),
                wanted.owner,
                listed(given.names)));
  }

  private Optional<Pick> named(String name) {
    int split = name.indexOf('=');
    if (split < 0 || byName.containsKey(name)) {
      return position(name).<Pick>map(at -> copy(name, at)).or(() -> fromIndicators(name));
    }
    String column = name.substring(0, split);
    String category = name.substring(split + 1);
    Map<String, Integer> present = indicators.get(key(column));
    if (present != null) {
      // A category that does not occur here is never 1.
      return Optional.of(
          present.containsKey(category)
              ? new Pick.Copy(present.getOrDefault(category, 0), 0)
              : new Pick.Sum(new int[0], new float[0]));
    }
    return position(column)
        .filter(_ -> NUMBER.matcher(category).matches())
        .map(at -> new Pick.Equals(at, Integer.parseInt(category)));
  }

  private Optional<Integer> position(String name) {
    return Optional.ofNullable(byName.get(name))
        .or(() -> only(key(name)))
        .or(() -> ofOneValue(key(name)));
  }

  private Optional<Integer> only(String key) {
    return Optional.ofNullable(byKey.get(key)).filter(all -> all.size() == 1).map(List::getFirst);
  }

  /** An array of one value is called "speed" or "speed_0", by the tool that stored it. */
  private Optional<Integer> ofOneValue(String key) {
    String stem = key.replaceFirst("_0$", "");
    boolean wide =
        byKey.containsKey(stem + "_1")
            || wanted.names.stream().anyMatch(other -> key(other).equals(stem + "_1"));
    return wide ? Optional.empty() : only(stem.equals(key) ? key + "_0" : stem);
  }

  private Pick copy(String name, int at) {
    return new Pick.Copy(at, given.origin(given.names.get(at)) - wanted.origin(name));
  }

  /** A Discrete is a number in a file that does not declare it, and one-hot in a simulator. */
  private Optional<Pick> fromIndicators(String name) {
    List<Map.Entry<String, Integer>> present =
        List.copyOf(indicators.getOrDefault(key(name), Map.of()).entrySet());
    if (present.isEmpty()
        || !present.stream().allMatch(entry -> NUMBER.matcher(entry.getKey()).matches())) {
      return Optional.empty();
    }
    float[] values = new float[present.size()];
    IntStream.range(0, values.length)
        .forEach(i -> values[i] = Integer.parseInt(present.get(i).getKey()));
    return Optional.of(
        new Pick.Sum(present.stream().mapToInt(Map.Entry::getValue).toArray(), values));
  }

  private void noteNewCategories() {
    for (String name : given.names) {
      String prefix = name.substring(0, name.indexOf('=') + 1);
      if (!prefix.isEmpty()
          && !wanted.names.contains(name)
          && wanted.names.stream().anyMatch(known -> known.startsWith(prefix))) {
        notes.add(
            "%s never saw '%s', and takes it for none of its categories"
                .formatted(wanted.owner, name));
        return;
      }
    }
  }

  /** The given vector is either the whole one that the columns were chosen from, or just those. */
  private List<Pick> positional() {
    List<String> theirs = given.vector();
    List<String> ours =
        theirs.size() == wanted.flat.size()
            ? wanted.vector()
            : wanted.vector().stream().filter(wanted.names::contains).toList();
    require(
        theirs.size() == ours.size() && theirs.stream().allMatch(byName::containsKey),
        "%s has %d columns (%s), but %s takes %d (%s), and one side has no names to match them by"
            .formatted(
                given.owner,
                given.names.size(),
                listed(given.names),
                wanted.owner,
                wanted.names.size(),
                listed(wanted.names)));
    if (ours.size() > 1) {
      notes.add(
          "columns are matched by position, since those of %s have no names"
              .formatted(given.isUnnamed() ? given.owner : wanted.owner));
    }
    Map<String, String> partners = new HashMap<>();
    IntStream.range(0, ours.size()).forEach(i -> partners.put(ours.get(i), theirs.get(i)));
    return wanted.names.stream()
        .map(name -> copy(name, byName.getOrDefault(partners.get(name), 0)))
        .toList();
  }

  static String listed(List<String> names) {
    return names.isEmpty()
        ? "none"
        : String.join(", ", names.subList(0, Math.min(MOST_LISTED, names.size())))
            + (names.size() > MOST_LISTED ? ", ..." : "");
  }
}
