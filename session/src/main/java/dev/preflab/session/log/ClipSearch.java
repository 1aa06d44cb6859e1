package dev.preflab.session.log;

import dev.preflab.preferences.clips.Clip;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.Episode;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.rl.RowMap;
import dev.preflab.rl.Rows;
import dev.preflab.rl.Source;
import dev.preflab.rl.Spaces;
import dev.preflab.rl.StepMatch;
import dev.preflab.storage.Evidence;
import java.nio.FloatBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds the clips of a reward's evidence in data that has gained columns, or is cut otherwise. */
final class ClipSearch {
  private final Map<Evidence.Place, Clip> found = new HashMap<>();

  /** For each name that an episode had, an episode that has a clip of it in the same place. */
  private final Map<String, Episode> unmoved = new HashMap<>();

  ClipSearch(Evidence evidence, Dataset dataset) {
    Spaces before = evidence.data().spaces();
    List<String> shared =
        before.observationNames().stream()
            .filter(Set.copyOf(dataset.spaces().observationNames())::contains)
            .toList();
    if (shared.isEmpty()) {
      return;
    }
    RowMap ofEvidence = sharedColumns(shared, before);
    RowMap ofData = sharedColumns(shared, dataset.spaces());
    Map<FloatBuffer, List<Clip>> byFirstStep =
        evidence.places().keySet().stream()
            .collect(
                Collectors.groupingBy(
                    clip -> step(ofEvidence.view(clip.episode().observations()), clip.start())));
    for (RecordedEpisode item : dataset.recorded()) {
      Rows steps = ofData.view(item.episode().observations());
      for (int start = 0; start < steps.count(); start++) {
        for (Clip old : byFirstStep.getOrDefault(step(steps, start), List.of())) {
          Evidence.Place place = evidence.placeOf(old);
          boolean same = item.id().equals(place.episode()) && start == place.start();
          if ((same || !found.containsKey(place))
              && matches(ofEvidence.view(old.episode().observations()), old, steps, start)) {
            found.put(place, new Clip(item.episode(), start, old.length()));
            if (same) {
              unmoved.put(item.id(), item.episode());
            }
          }
        }
      }
    }
  }

  private static RowMap sharedColumns(List<String> names, Spaces spaces) {
    var wanted =
        Spaces.of(names, new ActionSpace.None())
            .withSource(new Source(List.of(), List.of(), Map.of()));
    return StepMatch.of(wanted, "the answers", spaces, "the data").observations();
  }

  private static FloatBuffer step(Rows rows, int step) {
    return FloatBuffer.wrap(rows.row(step));
  }

  private static boolean matches(Rows oldSteps, Clip old, Rows steps, int start) {
    return start + old.length() <= steps.count()
        && IntStream.range(0, old.length())
            .allMatch(t -> step(oldSteps, old.start() + t).equals(step(steps, start + t)));
  }

  /**
   * A skipped clip may be missing from the evidence, and then goes with the rest of its episode.
   */
  Optional<Clip> find(Evidence.Place place) {
    return Optional.ofNullable(found.get(place))
        .or(
            () ->
                Optional.ofNullable(unmoved.get(place.episode()))
                    .filter(episode -> place.start() + place.length() <= episode.length())
                    .map(episode -> new Clip(episode, place.start(), place.length())));
  }
}
