package dev.preflab.session.reward;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.Settings;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Feedback;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Episode;
import dev.preflab.rl.Rows;
import dev.preflab.rl.Spaces;
import dev.preflab.rl.StepMatch;
import dev.preflab.rl.VideoColumns;
import dev.preflab.session.catalogue.Fingerprint;
import dev.preflab.session.source.ClipSource;
import dev.preflab.storage.Evidence;
import dev.preflab.storage.SavedModel;
import dev.preflab.storage.VideoEncoding;
import dev.preflab.storage.writers.OutputPaths;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The answers of another folder, from which a session starts: the key {@code from}.
 *
 * @param source empty for none
 */
public record EarlierAnswers(String source) {
  public static final String KEY = "from";

  public static EarlierAnswers of(Settings settings) {
    return new EarlierAnswers(
        settings.get(KEY, "", "The folder of a learned reward, whose answers count here too."));
  }

  /** Returns the length of their longest clip. */
  public int clipLength() {
    return read(Path.of(source)).data().labelled().stream()
        .mapToInt(Clip::length)
        .max()
        .orElseThrow();
  }

  /** Says whether they compare whole episodes. */
  public boolean areWhole() {
    return read(Path.of(source)).data().labelled().stream().allMatch(Clip::isWhole);
  }

  /** Returns how their frames became columns, if any did. New frames must become the same ones. */
  public @Nullable VideoEncoding video(@Nullable Path folder) {
    return source.isEmpty() || !Files.exists(kept(folder).resolve(SavedModel.FILE_NAME))
        ? null
        : SavedModel.load(kept(folder)).video();
  }

  private Path copyIn(Path folder) {
    return folder.resolve(KEY).resolve(Fingerprint.of(source).substring(0, 8));
  }

  private Path kept(@Nullable Path folder) {
    return folder != null && Files.exists(copyIn(folder).resolve(Evidence.FILE_NAME))
        ? copyIn(folder)
        : Path.of(source);
  }

  private static Evidence read(Path folder) {
    require(
        Files.exists(folder.resolve(Evidence.FILE_NAME)),
        folder + ": --from needs the folder of a learned reward");
    return Evidence.load(folder);
  }

  /**
   * Returns them in the form of a source's clips. The run's folder gets a copy, and uses that from
   * then on.
   *
   * @param folder null to keep no copy
   */
  public List<Feedback> load(@Nullable Path folder, ClipSource clips, Consumer<String> notes) {
    if (source.isEmpty()) {
      return List.of();
    }
    Evidence evidence = read(kept(folder));
    List<Feedback> answers = new Matched(evidence, clips, source, notes).answers();
    if (folder != null && !kept(folder).equals(copyIn(folder))) {
      OutputPaths.createParent(copyIn(folder).resolve(Evidence.FILE_NAME));
      if (VideoColumns.areIn(evidence.data().spaces())) {
        SavedModel.load(Path.of(source)).save(copyIn(folder));
      }
      evidence.writer().accept(copyIn(folder));
    }
    return answers;
  }

  /**
   * Puts earlier clips into today's columns. One that they lack has the same value in all of them.
   */
  private static final class Matched {
    private final Evidence evidence;
    private final String source;
    private final Spaces wanted;
    private final Spaces shared;
    private final StepMatch match;
    private final Clip filler;
    private final Map<Clip, Clip> clips = new HashMap<>();

    Matched(Evidence evidence, ClipSource today, String source, Consumer<String> notes) {
      this.evidence = evidence;
      this.source = source;
      wanted = today.spaces();
      filler = today.clips().getFirst();
      Spaces given = evidence.data().spaces();
      List<String> named =
          wanted.observationNames().stream().filter(given.observationNames()::contains).toList();
      ActionSpace actions = given.actions().width() == 0 ? given.actions() : wanted.actions();
      // With no name in common, the columns may still match by position.
      shared =
          new Spaces(
              named.isEmpty() ? wanted.observationShape() : List.of(named.size()),
              named.isEmpty() ? wanted.observationNames() : named,
              actions,
              wanted.source());
      match = StepMatch.of(shared, today.name(), given, source);
      match.notes().forEach(notes);
      List<String> lacking =
          Stream.concat(
                  wanted.observationNames().stream()
                      .filter(name -> !shared.observationNames().contains(name))
                      .map(name -> VideoColumns.includes(name) ? "the video" : name)
                      .distinct(),
                  actions.equals(wanted.actions()) ? Stream.empty() : Stream.of("the actions"))
              .toList();
      if (!lacking.isEmpty()) {
        notes.accept(
            "the answers in %s say nothing of %s; only new answers will"
                .formatted(source, String.join(", ", lacking)));
      }
    }

    List<Feedback> answers() {
      return evidence.data().feedback().stream()
          .map(answer -> answer.about(old -> clips.computeIfAbsent(old, this::clip)))
          .toList();
    }

    private Clip clip(Clip old) {
      Episode.Place place = old.episode().place();
      Episode steps = widened(old.episode());
      return Clip.whole(
          Episode.excerpt(
              steps.observations(),
              steps.actions(),
              old.ending(),
              new Episode.Place(
                  old.episode()
                      .foreign()
                      .orElse(
                          new Episode.Foreign(
                              source + ":" + evidence.placeOf(old).episode(), false)),
                  place.start(),
                  place.before() == null ? null : widened(place.before()))));
    }

    private Episode widened(Episode old) {
      Episode seen = match.view(old);
      if (shared.equals(wanted)) {
        return seen;
      }
      int[] places =
          shared.observationNames().stream().mapToInt(wanted.observationNames()::indexOf).toArray();
      var observations = FloatBuffer.allocate(old.length() * wanted.observationSize());
      var actions = FloatBuffer.allocate(old.length() * wanted.actions().width());
      for (int t = 0; t < old.length(); t++) {
        float[] own = seen.observations().row(t);
        float[] row =
            wanted.holdsImages() ? own : filler.episode().observations().row(filler.start());
        IntStream.range(0, places.length).forEach(i -> row[places[i]] = own[i]);
        observations.put(row);
        actions.put(
            shared.actions().equals(wanted.actions())
                ? seen.actions().row(t)
                : filler.episode().actions().row(filler.start()));
      }
      return new Episode(
          Rows.of(wanted.observationSize(), observations.array()),
          new Rows.Floats(actions.array(), 0, old.length(), wanted.actions().width()));
    }
  }
}
