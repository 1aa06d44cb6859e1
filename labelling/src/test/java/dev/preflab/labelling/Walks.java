package dev.preflab.labelling;

import dev.preflab.core.Seeds;
import dev.preflab.core.Settings;
import dev.preflab.labelling.server.Address;
import dev.preflab.labelling.session.Assignment;
import dev.preflab.labelling.session.LabellingSession;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Clips;
import dev.preflab.preferences.loop.Recipe;
import dev.preflab.preferences.methods.Methods;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.Episode;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.rl.Rows;
import dev.preflab.rl.Spaces;
import dev.preflab.storage.readers.VideoReference;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** Small datasets of walks in a plane, where going right is better. */
public final class Walks {
  public static final int STEPS = 20;
  public static final Spaces SPACES =
      Spaces.of(List.of("x", "y", "<b>speed</b>"), new ActionSpace.None());

  private Walks() {}

  /** Returns the walk with this number, which is the same whatever it is called. */
  public static RecordedEpisode walk(int number, String name) {
    var random = new SplittableRandom(number);
    float[] values = new float[3 * STEPS];
    float drift = random.nextFloat(-1, 1);
    for (int step = 0; step < STEPS; step++) {
      values[3 * step] = drift * step / STEPS + random.nextFloat(0.05f);
      values[3 * step + 1] = random.nextFloat();
      values[3 * step + 2] = random.nextFloat();
    }
    float[] secret = new float[STEPS];
    Arrays.fill(secret, 987_654f);
    return new RecordedEpisode(
        name, new Episode(Rows.of(3, values), Rows.empty(STEPS)), secret, null, false);
  }

  /** Returns these walks, each named by its place. */
  public static Dataset numbered(IntStream walks) {
    int[] numbers = walks.toArray();
    return new Dataset(
        SPACES,
        IntStream.range(0, numbers.length).mapToObj(i -> walk(numbers[i], "" + i)).toList());
  }

  public static Dataset first(int count) {
    return numbered(IntStream.range(0, count));
  }

  public static Recipe recipe(String method) {
    return Methods.named(method).recipe(Settings.defaults());
  }

  public static Assignment assignment(Dataset data, String method, int budget) {
    return assignment(data, Map.of(), recipe(method), budget);
  }

  public static Assignment assignment(
      Dataset data, Map<Episode, List<VideoReference>> videos, Recipe recipe, int budget) {
    return new Assignment(
        "walks",
        "Prefer <i>right</i>.",
        "",
        data,
        videos,
        Clips.cut(data.episodes(), STEPS / 2),
        recipe,
        budget,
        new Seeds(1));
  }

  public static LabellingSession serve(Assignment work, Path folder) {
    return new LabellingSession(work, folder, Address.anyLocalPort(), _ -> {}, _ -> {});
  }

  public static double worth(Clip clip) {
    return IntStream.range(clip.start(), clip.end())
        .mapToDouble(step -> clip.episode().observations().row(step)[0])
        .sum();
  }

  /** Returns the right answer to a question from the API. */
  public static String better(JsonNode question) {
    return worth(question.path("first")) > worth(question.path("second")) ? "first" : "second";
  }

  private static double worth(JsonNode clip) {
    return clip.path("observations").valueStream().mapToDouble(row -> row.get(0).asDouble()).sum();
  }
}
