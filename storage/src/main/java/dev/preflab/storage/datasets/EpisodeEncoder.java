package dev.preflab.storage.datasets;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.BadInputException;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Pick;
import dev.preflab.rl.RowMap;
import dev.preflab.rl.Rows;
import dev.preflab.rl.Source;
import dev.preflab.rl.Spaces;
import dev.preflab.rl.StepMatch;
import dev.preflab.storage.arrays.ExactRows;
import dev.preflab.storage.csv.CsvText;
import dev.preflab.storage.datasets.Projection.Output;
import dev.preflab.storage.readers.Column;
import dev.preflab.storage.readers.Columns;
import dev.preflab.storage.readers.RawEpisode;
import dev.preflab.storage.readers.Recording;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts a recording's episodes in the form of some spaces, by {@link StepMatch}. */
final class EpisodeEncoder {
  private final Recording recording;
  private final Spaces wanted;
  private final List<Output> observed;
  private final List<Output> acted;
  private final Projection observations;
  private final Projection actions;

  /** What the one column of actions may hold, if it holds choices. */
  private final ActionSpace.@Nullable Discrete choices;

  EpisodeEncoder(
      Recording recording,
      Spaces wanted,
      String taker,
      ColumnChoice choice,
      Collection<String> notes) {
    this.recording = recording;
    this.wanted = wanted;
    List<Column> chosen =
        choice.actions(recording).stream()
            .filter(column -> column.content() != Column.Content.EMPTY)
            .toList();
    choices =
        wanted.actions() instanceof ActionSpace.Discrete sought && chosen.size() == 1
            ? choicesOf(chosen.getFirst(), sought)
            : null;
    var seen = new Offer(recording.observations().all(), wanted.observationNames());
    var taken =
        new Offer(
            recording.actions().all().stream().map(SpaceInference::asAmount).toList(),
            wanted.actions().names());
    ActionSpace offered =
        choices != null
            ? choices
            : taken.names().isEmpty()
                ? new ActionSpace.None()
                : ActionSpace.Continuous.unbounded(taken.names());
    Spaces given =
        recording.imageShape().isEmpty()
            ? Spaces.of(seen.names(), offered)
            : Spaces.ofImages(recording.imageShape(), offered);
    var source =
        new Source(
            vector(
                recording.observations(),
                choice.observations(recording),
                choice,
                wanted.source().observations(),
                wanted.observationNames()),
            vector(
                recording.actions().map(SpaceInference::asAmount),
                chosen,
                choice,
                wanted.source().actions(),
                wanted.actions().names()),
            Map.of());
    StepMatch match =
        StepMatch.of(wanted, taker, given.withSource(source), recording.path().toString());
    notes.addAll(match.notes());
    observed = wanted.holdsImages() ? List.of() : seen.outputs(match.observations());
    acted =
        choices == null
            ? taken.outputs(match.actions())
            : List.of(choice(chosen.getFirst(), choices, match.actions()));
    Stream.concat(observed.stream(), acted.stream()).forEach(this::requireUsable);
    observations = new Projection(observed);
    actions = new Projection(acted);
  }

  /**
   * A reward of release 0.1 knows only the columns that were chosen, not the vector they came from.
   */
  private static List<String> vector(
      Columns columns,
      List<Column> chosen,
      ColumnChoice choice,
      List<String> wantedVector,
      List<String> wantedNames) {
    List<String> whole = SpaceInference.vectorOf(columns, choice);
    return !whole.isEmpty()
            && wantedVector.equals(wantedNames)
            && chosen.size() == wantedNames.size()
        ? chosen.stream().map(Column::name).toList()
        : whole;
  }

  /** Numbers are taken for the choices that are sought, and each is checked later. */
  private static ActionSpace.Discrete choicesOf(Column column, ActionSpace.Discrete sought) {
    List<String> own = SpaceInference.categoriesOf(ColumnIndex.usable(column));
    if (!column.holdsNumbers() || (!own.isEmpty() && sought.start().isEmpty())) {
      return new ActionSpace.Discrete(own);
    }
    return sought.start().isPresent() ? sought : ActionSpace.Discrete.of(sought.names().size());
  }

  private static int firstValue(Column column, ActionSpace.Discrete choices) {
    return column.holdsNumbers() ? choices.start().orElse(0) : 0;
  }

  private static Output choice(Column column, ActionSpace.Discrete choices, RowMap map) {
    int first = firstValue(column, choices);
    Pick pick = map.picks().getFirst();
    return first == 0 && pick.equals(new Pick.Copy(0, 0))
        ? Output.copy(column)
        : Output.lookUp(
            column,
            first,
            choices.names().size(),
            value -> pick.of(new float[] {value - first}, 0));
  }

  private void requireUsable(Output output) {
    Column column = ColumnIndex.usable(output.column());
    require(
        output.table() != null || column.content() != Column.Content.EMPTY,
        recording.path() + ": column " + CsvText.quote(column.name()) + " is empty");
  }

  /** Returns the file's columns that the spaces are made from. */
  List<Column> columns() {
    return Stream.concat(observed.stream(), acted.stream()).map(Output::column).distinct().toList();
  }

  RawEpisode encode(RawEpisode raw) {
    if (choices != null) {
      requireChoices(raw, choices);
    }
    UnaryOperator<Rows> seen = rows -> wanted.holdsImages() ? rows : observations.view(rows);
    return raw.withRows(
        seen.apply(raw.observations()),
        actions.view(raw.actions()),
        raw.last() == null ? null : seen.apply(raw.last()));
  }

  private void requireChoices(RawEpisode raw, ActionSpace.Discrete allowed) {
    Column column = acted.getFirst().column();
    int first = firstValue(column, allowed);
    int last = first + allowed.names().size() - 1;
    for (int t = 0; t < raw.length(); t++) {
      double value = ExactRows.valueOf(raw.actions(), t, column.position());
      if (value != (int) value || value < first || value > last) {
        throw new BadInputException(
            Gaps.place(recording, raw, t, column.name())
                + ": "
                + (Double.isNaN(value)
                    ? "the action is missing"
                    : "%s is not one of the actions %d to %d"
                        .formatted(CsvText.spell(value), first, last)));
      }
    }
  }
}
