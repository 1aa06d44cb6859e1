package dev.preflab.api;

import dev.preflab.core.BadInputException;
import dev.preflab.core.Settings;
import dev.preflab.labelling.server.Address;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Clips;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.Episode;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.rl.Rows;
import dev.preflab.rl.Spaces;
import dev.preflab.session.catalogue.Catalogue;
import dev.preflab.session.source.DatasetClips;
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
        name, new Episode(Rows.of(3, values), Rows.empty(STEPS)), secret, null);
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

  /** What is to be labelled, and how. */
  record Assignment(
      Dataset dataset,
      Map<Episode, List<VideoReference>> videos,
      String method,
      int budget,
      String ask) {
    Assignment(
        Dataset dataset, Map<Episode, List<VideoReference>> videos, String method, int budget) {
      this(dataset, videos, method, budget, "pairs");
    }
  }

  /** A labelling that is being served. */
  record Serving(Labelling labelling, String url, String token) implements AutoCloseable {
    @Override
    public void close() {
      labelling.close();
    }
  }

  static Assignment assignment(Dataset data, String method, int budget) {
    return new Assignment(data, Map.of(), method, budget);
  }

  static Serving serve(Assignment work, Path folder) {
    return serve(work, folder, Address.anyLocalPort());
  }

  static Serving serve(Assignment work, Path folder, Address address) {
    var keys =
        Map.of(
            "method",
            work.method,
            "budget",
            "" + work.budget,
            "ask",
            work.ask,
            "instructions",
            "Prefer <i>right</i>.");
    var setup = new Setup(Map.of(), keys, List.of(), List.of(), address, new Observer() {});
    Settings settings = setup.settings();
    var source =
        new DatasetClips("walks", work.dataset, Clips.cut(work.dataset.episodes(), STEPS / 2));
    var labelling =
        new Labelling(
            setup,
            settings,
            LabelSpec.resolve(settings, Catalogue.of(settings)),
            source,
            work.videos,
            _ -> List.of(),
            folder);
    try {
      Served page = labelling.serve();
      return new Serving(labelling, page.url(), page.token());
    } catch (BadInputException e) {
      labelling.close();
      throw e;
    }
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
