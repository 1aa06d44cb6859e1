package dev.preflab.storage;

import static java.util.Objects.requireNonNull;

import dev.preflab.core.Sampling;
import dev.preflab.core.Seeds;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Feedback;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.preferences.loop.Guidance;
import dev.preflab.preferences.loop.TrainingSet;
import dev.preflab.rl.Episode;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.rl.Rows;
import dev.preflab.rl.Spaces;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What a reward was learned from, kept beside it so that it can be audited without the original
 * data: the compared clips, the answers, and a sample of other clips. Each clip is an episode of
 * its own here.
 *
 * @param places where each clip came from
 * @param writer stores it in a folder
 * @param trueRewards for each clip's episode but the foreign ones; empty if the data had none
 */
public record Evidence(
    TrainingSet data,
    Map<Clip, Place> places,
    Map<Episode, float[]> trueRewards,
    Consumer<Path> writer) {
  public static final String FILE_NAME = "evidence.json";
  private static final StoredFormat FORMAT =
      new StoredFormat("preflab-evidence", 4, Upgrades::describeEvidence);
  private static final int MOST_POOL_STEPS = 30_000;
  private static final int LEAST_POOL_CLIPS = 32;

  /** All the pictures of a long run could take gigabytes, so the audit then gets a sample. */
  private static final int MOST_PIXELS = 1 << 27;

  private static final int MOST_IMAGE_CLIPS = 64;

  /** A clip as the user's file and a label CSV name it. */
  public record Place(String episode, int start, int length) {
    @Override
    public String toString() {
      return "episode %s, steps %d-%d".formatted(episode, start, start + length - 1);
    }
  }

  /** Values are {@link PackedRows}, which JSON holds in Base64. */
  private record StoredClip(
      Place place,
      String madeUp,
      Episode.End end,
      byte[] before,
      byte[] observations,
      byte[] actions,
      byte[] rewards) {}

  private enum Kind {
    COMPARISON,
    RANKING,
    RATING,
    SUCCESS,
    DEMONSTRATION
  }

  /**
   * Feedback about clips by their numbers. Its values are a target, ranks, a rating, 1 for a
   * success, or none.
   */
  private record StoredAnswer(Kind kind, List<Integer> clips, List<Double> values, String rater) {
    static StoredAnswer of(Feedback given, Function<Clip, Integer> number) {
      List<Integer> clips = given.clips().stream().map(number).toList();
      return switch (given) {
        case Preference pair ->
            new StoredAnswer(Kind.COMPARISON, clips, List.of(pair.target()), given.rater());
        case Feedback.Ranking ranking ->
            new StoredAnswer(
                Kind.RANKING,
                clips,
                ranking.ranks().stream().map(Double::valueOf).toList(),
                given.rater());
        case Feedback.Rating _, Feedback.Success _ ->
            new StoredAnswer(
                given instanceof Feedback.Rating ? Kind.RATING : Kind.SUCCESS,
                clips,
                List.of(given.asRating().value()),
                given.rater());
        case Feedback.Demonstration _ ->
            new StoredAnswer(Kind.DEMONSTRATION, clips, List.of(), given.rater());
      };
    }

    Feedback about(List<Clip> all) {
      List<Clip> own = clips.stream().map(all::get).toList();
      return switch (kind) {
        case COMPARISON -> new Preference(own.getFirst(), own.getLast(), values.getFirst(), rater);
        case RANKING ->
            new Feedback.Ranking(own, values.stream().map(Double::intValue).toList(), rater);
        case RATING -> new Feedback.Rating(own.getFirst(), values.getFirst(), rater);
        case SUCCESS -> new Feedback.Success(own.getFirst(), values.getFirst() == 1, rater);
        case DEMONSTRATION -> new Feedback.Demonstration(own.getFirst(), rater);
      };
    }
  }

  private record Stored(
      Spaces spaces,
      List<StoredClip> clips,
      List<StoredAnswer> answers,
      List<Integer> pool,
      Guidance guidance) {
    Stored {
      Stream.concat(pool.stream(), answers.stream().flatMap(answer -> answer.clips.stream()))
          .forEach(clip -> Objects.checkIndex(clip, clips.size()));
      for (StoredClip clip : clips) {
        int bytes = Float.BYTES * clip.place.length;
        if (bytes < 1
            || (!spaces.holdsImages()
                && clip.observations.length != bytes * spaces.observationSize())
            || clip.actions.length != bytes * spaces.actions().width()) {
          throw new IllegalArgumentException("the values of " + clip.place + " are incomplete");
        }
      }
    }
  }

  /** Copies what an audit needs out of the data, given each episode's id and true rewards. */
  public static Evidence of(TrainingSet data, Function<Episode, RecordedEpisode> sources) {
    Spaces spaces = data.spaces();
    List<Feedback> answers = data.feedback();
    List<Clip> pool = data.pool();
    int poolSize =
        Math.max(
            LEAST_POOL_CLIPS,
            (int) (MOST_POOL_STEPS / pool.stream().mapToInt(Clip::length).average().orElseThrow()));
    boolean images = spaces.holdsImages();
    List<Clip> sample =
        Sampling.atMost(
            images ? Math.min(poolSize, MOST_IMAGE_CLIPS) : poolSize, pool, new Seeds(0).random());

    Map<Clip, Integer> numbers = new LinkedHashMap<>();
    Function<Clip, Integer> number = clip -> numbers.computeIfAbsent(clip, _ -> numbers.size());
    double pixelsInAPair =
        spaces.observationSize()
            * answers.stream()
                .mapToInt(answer -> answer.clips().stream().mapToInt(Clip::length).sum())
                .average()
                .orElse(1);
    int mostImagePairs = Math.max(MOST_IMAGE_CLIPS, (int) (MOST_PIXELS / pixelsInAPair));
    List<StoredAnswer> storedAnswers =
        (images ? Sampling.atMost(mostImagePairs, answers, new Seeds(0).random()) : answers)
            .stream().map(answer -> StoredAnswer.of(answer, number)).toList();
    List<Integer> storedPool = sample.stream().map(number).toList();
    var stored =
        new Stored(
            spaces,
            numbers.keySet().stream()
                .map(clip -> store(spaces, clip, sources.apply(clip.episode())))
                .toList(),
            storedAnswers,
            storedPool,
            data.guidance());

    return restore(stored);
  }

  public static Evidence load(Path folder) {
    return restore(FORMAT.read(folder.resolve(FILE_NAME), Stored.class));
  }

  private static StoredClip store(Spaces spaces, Clip clip, RecordedEpisode source) {
    return new StoredClip(
        new Place(
            source.id(),
            clip.start()
                + (clip.episode().foreign().isPresent() ? clip.episode().earlierSteps() : 0),
            clip.length()),
        clip.episode().madeUp().orElse(""),
        clip.ending(),
        PackedRows.packStepBefore(spaces, clip),
        PackedRows.packObservations(spaces, clip),
        bytes(clip.episode().actions(), clip),
        source.rewards() == null ? new byte[0] : bytes(Rows.of(1, source.rewards()), clip));
  }

  private static byte[] bytes(Rows rows, Clip clip) {
    return PackedRows.packFloats(rows, clip.start(), clip.length());
  }

  private static Evidence restore(Stored stored) {
    List<Clip> clips = new ArrayList<>();
    Map<Clip, Place> places = new HashMap<>();
    Map<Episode, float[]> rewards = new HashMap<>();
    for (StoredClip clip : stored.clips()) {
      int length = clip.place().length();
      var episode =
          Episode.excerpt(
              PackedRows.unpackObservations(stored.spaces(), clip.observations(), length),
              new Rows.Floats(
                  PackedRows.unpackFloats(clip.actions()),
                  0,
                  length,
                  stored.spaces().actions().width()),
              clip.end,
              new Episode.Place(
                  clip.madeUp.isEmpty()
                      ? clip.place().episode()
                      : new Episode.Foreign(clip.madeUp, true),
                  clip.place().start(),
                  PackedRows.unpackStepBefore(stored.spaces(), clip.before)));
      clips.add(Clip.whole(episode));
      places.put(clips.getLast(), clip.place());
      if (clip.rewards().length == Float.BYTES * length) {
        rewards.put(episode, PackedRows.unpackFloats(clip.rewards()));
      }
    }
    List<Feedback> answers = stored.answers().stream().map(answer -> answer.about(clips)).toList();
    return new Evidence(
        new TrainingSet(
            stored.spaces(),
            answers,
            stored.pool().stream().map(clips::get).toList(),
            stored.guidance),
        places,
        stored.pool.stream().allMatch(clip -> rewards.containsKey(clips.get(clip).episode()))
            ? rewards
            : Map.of(),
        folder -> FORMAT.write(folder.resolve(FILE_NAME), stored, false));
  }

  public Place placeOf(Clip clip) {
    return requireNonNull(places.get(clip));
  }
}
