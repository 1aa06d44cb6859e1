package dev.preflab.bench.wishes;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.preferences.clips.Clip;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Episode;
import dev.preflab.rl.Rows;
import dev.preflab.rl.Spaces;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.statistics.descriptive.StandardDeviation;

/**
 * What a simulated rater wants.
 *
 * @param clipLength 0 compares whole episodes
 * @param unmarked whether the learner gets the actions as further observations, and no names
 * @param hidden columns that the learner does not get
 */
record Wish(
    String name,
    Log log,
    int clipLength,
    boolean unmarked,
    List<String> hidden,
    List<Concern> concerns) {
  /** One thing that matters. Its weight is in standard deviations over the log's clips. */
  record Concern(double weight, ToDoubleFunction<Track> measure) {}

  static Wish of(String name, Log log, int clipLength) {
    return new Wish(name, log, clipLength, false, List.of(), List.of());
  }

  Wish withoutMarks() {
    return new Wish(name, log, clipLength, true, hidden, concerns);
  }

  Wish hiding(String... columns) {
    return new Wish(name, log, clipLength, unmarked, List.of(columns), concerns);
  }

  Wish and(double weight, ToDoubleFunction<Track> measure) {
    return new Wish(
        name,
        log,
        clipLength,
        unmarked,
        hidden,
        Stream.concat(concerns.stream(), Stream.of(new Concern(weight, measure))).toList());
  }

  /**
   * Returns it as someone might have misstated it: with one concern's weight multiplied by this.
   */
  Wish flawed(int concern, double factor) {
    List<Concern> stated = new ArrayList<>(concerns);
    stated.set(
        concern, new Concern(factor * concerns.get(concern).weight, concerns.get(concern).measure));
    return new Wish(name, log, clipLength, unmarked, hidden, stated);
  }

  /** Returns what each clip is worth. */
  double[] worth(Spaces spaces, List<Clip> clips) {
    double[] worth = new double[clips.size()];
    for (Concern concern : concerns) {
      double[] measured =
          clips.stream()
              .mapToDouble(clip -> concern.measure.applyAsDouble(new Track(spaces, clip)))
              .toArray();
      double deviation = StandardDeviation.of(measured).getAsDouble();
      require(deviation > 0, name + ": one of its concerns never varies in this log");
      Arrays.setAll(worth, i -> worth[i] + concern.weight * measured[i] / deviation);
    }
    return worth;
  }

  /** Returns the form of the steps that the learner gets. */
  Spaces shown(Spaces spaces) {
    List<String> names =
        spaces.observationNames().stream().filter(column -> !hidden.contains(column)).toList();
    return unmarked
        ? Spaces.of(
            Spaces.numbered("obs_", names.size() + spaces.actions().width()),
            new ActionSpace.None())
        : Spaces.of(names, spaces.actions());
  }

  /** Returns an episode in that form. */
  Episode shown(Spaces spaces, Episode episode) {
    var observations = FloatBuffer.allocate(episode.length() * shown(spaces).observationSize());
    for (int t = 0; t < episode.length(); t++) {
      float[] row = episode.observations().row(t);
      IntStream.range(0, row.length)
          .filter(i -> !hidden.contains(spaces.observationNames().get(i)))
          .forEach(i -> observations.put(row[i]));
      if (unmarked) {
        observations.put(episode.actions().row(t));
      }
    }
    return new Episode(
        Rows.of(shown(spaces).observationSize(), observations.array()),
        unmarked ? Rows.empty(episode.length()) : episode.actions(),
        episode.end());
  }
}
