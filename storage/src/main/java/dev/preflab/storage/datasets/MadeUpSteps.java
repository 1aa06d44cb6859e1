package dev.preflab.storage.datasets;

import static java.util.Objects.requireNonNull;

import dev.preflab.preferences.clips.Clip;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Episode;
import dev.preflab.rl.Rows;
import dev.preflab.rl.Spaces;
import dev.preflab.storage.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A made-up clip with its values, as a label store and a label CSV hold it in JSON.
 *
 * @param columns in the user's units
 * @param choices the names of the discrete actions that were taken; empty for any other kind
 */
public record MadeUpSteps(
    String shows, Episode.End end, Map<String, double[]> columns, List<String> choices) {
  public static String write(Spaces spaces, Episode episode) {
    List<String> names = namesOf(spaces);
    double[] origins = spaces.source().originsOf(names);
    Map<String, double[]> columns = new LinkedHashMap<>();
    names.forEach(name -> columns.put(name, new double[episode.length()]));
    List<String> choices = new ArrayList<>();
    float[] row = new float[spaces.observationSize() + spaces.actions().width()];
    for (int t = 0; t < episode.length(); t++) {
      episode.observations().copyRow(t, row, 0);
      episode.actions().copyRow(t, row, spaces.observationSize());
      for (int i = 0; i < names.size(); i++) {
        // By way of text, so that 0.1 is not written as 0.10000000149.
        requireNonNull(columns.get(names.get(i)))[t] =
            Double.parseDouble(Float.toString(row[i])) + origins[i];
      }
      if (spaces.actions() instanceof ActionSpace.Discrete(List<String> all)) {
        choices.add(all.get((int) row[row.length - 1]));
      }
    }
    return Json.MAPPER.writeValueAsString(
        new MadeUpSteps(episode.madeUp().orElseThrow(), episode.end(), columns, choices));
  }

  /** Returns the clip in these spaces, unless it lacks one of their columns. */
  public static Optional<Clip> read(Spaces spaces, String json) {
    MadeUpSteps steps = Json.MAPPER.readValue(json, MadeUpSteps.class);
    boolean chooses = spaces.actions() instanceof ActionSpace.Discrete;
    if (spaces.holdsImages()
        || !steps.columns.keySet().containsAll(namesOf(spaces))
        || (chooses
            && (steps.choices.isEmpty() || !spaces.actions().names().containsAll(steps.choices)))) {
      return Optional.empty();
    }
    int length = steps.columns.values().iterator().next().length;
    if (!steps.columns.values().stream()
        .allMatch(
            values ->
                values.length == length
                    && DoubleStream.of(values).allMatch(value -> Float.isFinite((float) value)))) {
      throw new IllegalArgumentException("its columns must be finite and equally long");
    }
    float[] chosen = new float[chooses ? steps.choices.size() : 0];
    IntStream.range(0, chosen.length)
        .forEach(t -> chosen[t] = spaces.actions().names().indexOf(steps.choices.get(t)));
    return Optional.of(
        Clip.whole(
            Episode.madeUp(
                steps.rows(spaces, spaces.observationNames(), length),
                chooses ? Rows.of(1, chosen) : steps.rows(spaces, spaces.actions().names(), length),
                steps.end,
                steps.shows)));
  }

  private static List<String> namesOf(Spaces spaces) {
    return Stream.concat(
            spaces.observationNames().stream(),
            spaces.actions() instanceof ActionSpace.Discrete
                ? Stream.empty()
                : spaces.actions().names().stream())
        .toList();
  }

  private Rows rows(Spaces spaces, List<String> names, int length) {
    double[] origins = spaces.source().originsOf(names);
    float[] values = new float[length * names.size()];
    IntStream.range(0, values.length)
        .forEach(
            i ->
                values[i] =
                    (float)
                        (requireNonNull(columns.get(names.get(i % names.size())))[i / names.size()]
                            - origins[i % names.size()]));
    return new Rows.Floats(values, 0, length, names.size());
  }
}
