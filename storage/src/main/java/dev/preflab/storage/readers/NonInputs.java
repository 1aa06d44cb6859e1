package dev.preflab.storage.readers;

import dev.preflab.rl.Rows;
import dev.preflab.storage.arrays.ExactRows;
import dev.preflab.storage.csv.CsvText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Sets aside the columns from which a reward would learn which episode it sees, or how that turned
 * out, in place of what was done in it.
 */
final class NonInputs {
  private static final String ID = "an id";
  private static final String OUTCOME = "an outcome";
  static final String EXTRA = "no part of the state";

  private static final Pattern OUTCOMES =
      Pattern.compile(
          "(.*_)?(success(es|ful)?|succeeded|outcome)(_(flag|label|rate|once|at_end))?"
              + "|((is|has|was|episode|ep|task|final|next|game)_)*(fail(ed|ure)?|solved|won|wins?|winner|score|rating|goal_(reached|achieved)|reached_goal)"
              + "|(.*_)?(rewards?|returns?_to_go)(_.*)?|rtg|(episode|episodic|ep|mc)_returns?|advantages?");
  private static final Pattern EXTRAS =
      Pattern.compile(
          "(complementary_)?infos?_.*|_index_level_\\d+|(row|sample|record|transition|unroll)_?(id|idx|index|num|number)|(action_)?log_?(p|probs?)"
              + "|action_(probs?|mask|dist_inputs|is_pad)(_\\d+)?");

  /** Names that may be a state's too, such as a lane's id, and count only if they never change. */
  private static final Pattern IDS =
      Pattern.compile(
          "(.*_)?(ids?|uu?id|guid|idx|index|seed)|(run|trial|session|subject|participant|user|operator|rater|demonstrator|driver|player|policy|agent|algo|algorithm"
              + "|model|checkpoint|iteration|epoch|batch|experiment|env|worker|file|filename|path|source|split|name)(_(name|no|num|number))?");

  private static final Pattern VERDICTS =
      Pattern.compile(
          "(.*_)?(label|quality|grade|stars|rank|result|status|score|rating|expert|completed?|crashed|failed|reason)|(is_)?(good|bad|optimal)|(episode|ep|traj|trajectory|final|total)_.*|length|duration|(num|n)_steps");

  /** Fewer episodes may each have a text of their own by chance. */
  private static final int FEWEST_FOR_UNIQUE_TEXT = 6;

  private NonInputs() {}

  static List<Recording> setAside(List<Recording> recordings) {
    Map<String, Optional<String>> reasons = new HashMap<>();
    return recordings.stream()
        .map(
            recording -> {
              boolean logged = recording.kind().isTable() || recording.kind() == DataKind.LEROBOT;
              Set<String> keys =
                  recording.observations().names().stream()
                      .map(CsvText::key)
                      .collect(Collectors.toSet());
              UnaryOperator<Column> judge =
                  column ->
                      column.aside() != null
                          ? column
                          : column.setAside(
                              reasons
                                  .computeIfAbsent(
                                      column.name(),
                                      _ ->
                                          logged
                                              ? byName(column, keys)
                                                  .or(() -> byValues(column, recordings))
                                              : declaredObservation(column))
                                  .orElse(null));
              return recording.withColumns(
                  recording.imageShape().isEmpty()
                      ? recording.observations().map(judge)
                      : recording.observations(),
                  recording
                      .actions()
                      .map(
                          column ->
                              EXTRAS.matcher(CsvText.key(column.name())).matches()
                                  ? column.setAside(EXTRA)
                                  : column));
            })
        .toList();
  }

  /** Of what a file itself calls observations, only the plainest cases are doubted. */
  private static Optional<String> declaredObservation(Column column) {
    return Optional.of(OUTCOME)
        .filter(_ -> CsvText.key(column.group()).matches("(is_)?(episode_)?success(ful)?"));
  }

  /** Judges a table's column by its name, among the keys of all names. */
  static Optional<String> byName(Column column, Set<String> keys) {
    String key = CsvText.key(column.group().replace('/', '_'));
    String earlier = beforeTheStep(column.name());
    if (!earlier.equals(CsvText.key(column.name())) && keys.contains(earlier)) {
      return Optional.of("the next step's observation");
    }
    return OUTCOMES.matcher(key).matches()
        ? Optional.of(OUTCOME)
        : EXTRAS.matcher(key).matches() ? Optional.of(EXTRA) : Optional.empty();
  }

  /** Returns "obs_3" for "next_obs_3", and for other names their own key. */
  static String beforeTheStep(String name) {
    return CsvText.key(name).replaceFirst("^next_|^new_(?=obs|state)|_next(?=_|$)", "");
  }

  private static Optional<String> byValues(Column column, List<Recording> recordings) {
    String key = CsvText.key(column.group().replaceAll("(?<=\\p{Ll})I[dD]$", "_id"));
    boolean id = IDS.matcher(key).matches();
    boolean verdict = VERDICTS.matcher(key).matches();
    if (!id && !verdict && column.categories().isEmpty()) {
      return Optional.empty();
    }
    if (column.fault() != null) {
      return Optional.of(ID).filter(_ -> id);
    }
    List<Object> values = new ArrayList<>();
    long steps = 0;
    for (Recording recording : recordings) {
      for (Column version : recording.observations().all()) {
        for (int e = 0;
            version.name().equals(column.name())
                && version.fault() == null
                && e < recording.episodes().size();
            e++) {
          Rows rows = recording.episodes().get(e).observations();
          double[] distinct =
              IntStream.range(0, rows.count())
                  .mapToDouble(t -> ExactRows.valueOf(rows, t, version.position()))
                  .filter(value -> !Double.isNaN(value))
                  .distinct()
                  .limit(key.matches("id|uu?id|idx") ? 1 : 2)
                  .toArray();
          if (distinct.length > 1) {
            return Optional.empty();
          }
          steps += rows.count();
          DoubleStream.of(distinct)
              .forEach(
                  value ->
                      values.add(
                          version.categories().isEmpty()
                              ? value
                              : version.categories().get((int) value)));
        }
      }
    }
    boolean unique =
        values.size() >= FEWEST_FOR_UNIQUE_TEXT
            && steps > 2L * values.size()
            && new HashSet<>(values).size() == values.size();
    return values.isEmpty()
        ? Optional.empty()
        : id
            ? Optional.of(ID)
            : verdict ? Optional.of(OUTCOME) : Optional.of(ID).filter(_ -> unique);
  }
}
