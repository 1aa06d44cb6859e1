package dev.preflab.api;

import static java.util.Objects.requireNonNull;

import dev.preflab.core.Settings;
import dev.preflab.preferences.loop.Question;
import dev.preflab.preferences.model.RewardModel;
import dev.preflab.python.gym.Declaration;
import dev.preflab.rl.Episode;
import dev.preflab.rl.Spaces;
import dev.preflab.session.Fitter;
import dev.preflab.session.Session;
import dev.preflab.session.catalogue.Catalogue;
import dev.preflab.session.folder.RunFolder;
import dev.preflab.session.folder.SettingsFile;
import dev.preflab.session.log.LabelStore;
import dev.preflab.session.online.PushedLearning;
import dev.preflab.session.online.PushedSpec;
import dev.preflab.session.online.TeachFolder;
import dev.preflab.session.reward.StoredReward;
import dev.preflab.storage.PackedRows;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Teaches a learner that runs in Python. A wrapper there hands in clips, and pays the latest
 * reward.
 */
final class Teaching implements AutoCloseable {
  private static final int USUAL_CLIP_LENGTH = 50;

  /**
   * A clip as the wrapper sends it.
   *
   * @param observations doubles, or an image's bytes; unless the clip begins its episode, the step
   *     before comes first, as it does for the actions and the rewards
   * @param pictures RGB frames of this height and width, if it was filmed
   */
  record Pushed(
      long episode,
      int start,
      boolean terminated,
      boolean truncated,
      byte[] observations,
      byte[] actions,
      byte[] rewards,
      byte[] pictures,
      int height,
      int width) {}

  private final Setup setup;
  private final Settings settings;
  private final PushedSpec spec;
  private final Declaration declared;
  private final TeachFolder folder;
  private final PushedFilms films;
  private final boolean inCode;
  private @Nullable PushedLearning learning;
  private @Nullable TeachingPage page;
  private @Nullable Fitter fitter;
  private volatile @Nullable StoredReward latest;
  private volatile int version;
  private @Nullable RewardModel saved;

  /** Opens a folder. With a teacher in code, no page is served. */
  Teaching(Setup setup, Declaration declared, boolean inCode, @Nullable Path out) {
    this.setup = setup;
    this.declared = declared;
    Path path =
        out == null
            ? RunFolder.standard(
                "teach",
                setup.keys().getOrDefault(PushedSpec.ENVIRONMENT, ""),
                declared.spaces().observationNames()
                    + setup.keys().getOrDefault("instructions", ""))
            : out;
    settings =
        new Settings(
            SettingsFile.override(
                RunFolder.storedKeys(path, PushedSpec.ENVIRONMENT), setup.keys()));
    spec =
        PushedSpec.resolve(
            settings,
            setup.catalogue(settings),
            declared.timeLimit() > 0
                ? Math.min(declared.timeLimit(), USUAL_CLIP_LENGTH)
                : USUAL_CLIP_LENGTH);
    this.inCode = inCode || spec.teacher() != null;
    String _ = TeachingPage.instructions(settings);
    Catalogue.rejectUnknownKeys(settings);
    var held = RunFolder.reopen(path, PushedSpec.ENVIRONMENT);
    folder = new TeachFolder(held, new LabelStore(held));
    SettingsFile.write(path, settings);
    films = new PushedFilms(path, spec.teach().pool(), declared.stepsPerSecond());
  }

  int clipLength() {
    return spec.teach().clipLength();
  }

  Path folder() {
    return folder.folder().path();
  }

  /** Takes in the clips that were played up to this step count. It waits for no person. */
  void push(List<Pushed> clips, long steps) {
    if (learning == null) {
      Spaces spaces =
          declared.spaces().holdsImages()
              ? declared.spaces()
              : declared.withOrigins(doubles(clips.getFirst().observations)).spaces();
      learning = new PushedLearning(spec, spaces, folder, setup::note);
      save();
    }
    for (Pushed clip : clips) {
      add(learning, clip);
    }
    learning.reach(steps);
    if (spec.teacher() != null) {
      learning.simulate();
    }
    if (inCode) {
      save();
    } else if (page != null && fitter != null) {
      fitter.check();
      page.wantToStop();
    } else if (learning.session().isPresent()) {
      serve(learning, learning.session().get(), clips.getFirst().pictures.length > 0);
    }
  }

  private void add(PushedLearning target, Pushed clip) {
    Spaces spaces = target.clips().spaces();
    float[][] seen =
        spaces.holdsImages()
            ? pixels(clip.observations, spaces.observationSize())
            : rows(clip.observations, spaces.source().originsOf(spaces.observationNames()));
    Spaces plain = spaces.withoutOrigins();
    float[][] taken = rows(clip.actions, new double[spaces.actions().width()]);
    int first = clip.start == 0 ? 0 : 1;
    Episode before =
        first == 0
            ? null
            : StepTables.episode(plain, Arrays.copyOf(seen, 1), Arrays.copyOf(taken, 1));
    Episode steps =
        StepTables.episode(
            plain,
            Arrays.copyOfRange(seen, first, seen.length),
            Arrays.copyOfRange(taken, first, taken.length));
    float[] rewards = PackedRows.unpackFloats(clip.rewards);
    Episode.End end =
        clip.terminated || (clip.truncated && first == 0)
            ? Episode.End.of(clip.terminated)
            : Episode.End.GOES_ON;
    Episode excerpt =
        Episode.excerpt(
            steps.observations(),
            steps.actions(),
            end,
            new Episode.Place(clip.episode, clip.start, before));
    target.add(
        excerpt,
        clip.episode,
        Arrays.copyOfRange(rewards, first, rewards.length),
        films.keep(excerpt, clip.height, clip.width, clip.pictures));
  }

  private static DoubleBuffer doubles(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asDoubleBuffer();
  }

  private static float[][] rows(byte[] bytes, double[] origins) {
    DoubleBuffer values = doubles(bytes);
    float[][] rows = new float[values.remaining() / origins.length][origins.length];
    for (float[] row : rows) {
      for (int i = 0; i < row.length; i++) {
        row[i] = (float) (values.get() - origins[i]);
      }
    }
    return rows;
  }

  private static float[][] pixels(byte[] bytes, int size) {
    float[][] rows = new float[bytes.length / size][size];
    for (int i = 0; i < bytes.length; i++) {
      rows[i / size][i % size] = bytes[i] & 0xFF;
    }
    return rows;
  }

  private void serve(PushedLearning lesson, Session session, boolean filmed) {
    // The session began with a fit, and a second would only change the reward under the learner.
    var fitted = new AtomicReference<>(session.log().state());
    var served =
        new TeachingPage(
            setup,
            settings,
            new TeachingPage.Lesson(
                session, lesson.clips(), lesson.untrained(), folder, spec.seeds()),
            filmed ? films : null);
    page = served;
    fitter =
        new Fitter(
            session.log()::state,
            () -> {
              List<Object> now = session.log().state();
              if (!now.equals(fitted.getAndSet(now))) {
                lesson.fit();
              }
              served.fitted();
              save();
            },
            Duration.ZERO,
            () -> false);
  }

  /** Returns the question that a teacher in code should answer now. */
  Optional<Question> ask() {
    Optional<Question> question = requireNonNull(learning).next();
    save();
    return question;
  }

  Session session() {
    return requireNonNull(learning).session().orElseThrow();
  }

  /** Keeps the folder's reward up with the session's. */
  private synchronized void save() {
    Optional<Session> session = Optional.ofNullable(learning).flatMap(PushedLearning::session);
    RewardModel model = session.flatMap(Session::model).orElse(null);
    if (!Objects.equals(model, saved)) {
      StoredReward reward =
          session
              .flatMap(Session::reward)
              .map(learned -> learned.stored(settings.values()))
              .orElse(null);
      if (reward == null) {
        StoredReward.remove(folder());
      } else {
        reward.save(folder());
      }
      latest = reward;
      saved = model;
      version = version + 1;
    }
  }

  /** Counts the changes of the reward. */
  int version() {
    return version;
  }

  /** Returns the page's address, or "" while there is none. */
  String url() {
    return page == null ? "" : page.served().url();
  }

  /** Says whether a question waits for the caller's own function. */
  boolean awaitsCode() {
    return inCode && spec.teacher() == null && ask().isPresent();
  }

  Optional<Reward> reward() {
    return Optional.ofNullable(latest).map(stored -> new Reward(stored, folder()));
  }

  /** Returns when the saved reward and its report have every answer. */
  @Override
  public void close() {
    try (RunFolder _ = folder.folder();
        LabelStore _ = folder.store()) {
      try (Fitter _ = fitter) {
        if (page != null) {
          page.close();
        }
      }
      reward().ifPresent(reward -> reward.writeReport(folder()));
    }
  }
}
