package dev.preflab.session.online;

import static dev.preflab.core.BadInputException.require;
import static java.util.Objects.requireNonNull;

import dev.preflab.core.Progress;
import dev.preflab.core.Seeds;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Feedback;
import dev.preflab.preferences.loop.Question;
import dev.preflab.preferences.teachers.SimulatedTeacher;
import dev.preflab.rl.Camera;
import dev.preflab.rl.Episode;
import dev.preflab.rl.Rows;
import dev.preflab.rl.Spaces;
import dev.preflab.session.Schedule;
import dev.preflab.session.Session;
import dev.preflab.session.log.AnswerLog;
import dev.preflab.storage.StoredFormat;
import java.lang.ref.Reference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Online learning for a caller who trains the policy, and hands in clips of what it does. */
public final class PushedLearning {
  private static final String FILE_NAME = "environment.json";
  private static final StoredFormat FORMAT = new StoredFormat("preflab-environment", 1);

  /**
   * The first questions wait for this share of the steps, so that they have clips to choose from.
   */
  private static final double EXPLORED_SHARE = 0.04;

  private static final int MOST_EXPLORED_STEPS = 10_000;
  private static final int LEAST_CLIPS = 8;

  /** What the stored clips are made of. */
  private record Stored(Spaces spaces) {}

  private final PushedSpec spec;
  private final TeachFolder folder;
  private final Consumer<String> notes;
  private final ClipOrigins origins = new ClipOrigins();
  private final PolicyClips clips;
  private final long began = System.nanoTime();
  private List<Clip> untrained = List.of();
  private @Nullable Session session;
  private int roundsDone;

  /** Goes on from the folder's answers, if it has any. */
  public PushedLearning(
      PushedSpec spec, Spaces declared, TeachFolder folder, Consumer<String> notes) {
    this.spec = spec;
    this.folder = folder;
    this.notes = notes;
    Path file = folder.folder().path().resolve(FILE_NAME);
    Spaces spaces = Files.exists(file) ? FORMAT.read(file, Stored.class).spaces() : declared;
    require(
        spaces.withoutOrigins().equals(declared.withoutOrigins()),
        file.getParent()
            + " holds answers about an environment with other columns; choose another folder");
    FORMAT.write(file, new Stored(spaces), false);
    clips =
        new PolicyClips(spec.name(), spec.teach(), spaces, origins, folder.folder().path(), false);
    if (spec.teacher() == null) {
      clips.withoutRewards();
    }
    List<List<Clip>> stored = clips.restore();
    if (!folder.store().isEmpty()) {
      stored.forEach(clips::add);
      try {
        begin();
      } finally {
        Reference.reachabilityFence(stored);
      }
    }
  }

  /**
   * Takes in a clip.
   *
   * @param rewards the environment's own, which only a simulated teacher reads
   * @param film the number by which a camera knows its pictures
   */
  public void add(Episode steps, long episode, float[] rewards, long film) {
    var take =
        new Camera.Take(
            new Seeds(film),
            0,
            new Rows.Floats(new float[0], 0, 0, clips.spaces().actions().width()));
    clips.add(
        List.of(
            origins.add(
                steps, new ClipOrigins.Origin(episode, steps.earlierSteps(), rewards, take))));
  }

  /** Notes how far the training is, which makes questions due. */
  public void reach(long steps) {
    clips.follow(steps, steps * 1e9 / (System.nanoTime() - began));
    if (session == null
        && clips.clips().size() >= LEAST_CLIPS
        && steps >= Math.min(MOST_EXPLORED_STEPS, EXPLORED_SHARE * spec.steps())) {
      begin();
    }
  }

  private void begin() {
    untrained = clips.clips();
    List<Feedback> earlier = spec.earlier().load(folder.folder().path(), clips, notes);
    AnswerLog log =
        folder.store().log(clips, spec.budget(), spec.recipe().kind(), spec.teach()::fits, earlier);
    int opening =
        Math.max(
            log.answered().size(),
            earlier.isEmpty() ? spec.teach().firstQuestions(spec.budget()) : 0);
    var opened =
        new Session(
            spec.recipe(),
            clips,
            log,
            spec.teach().schedule(clips.steps(), spec.steps(), opening, spec.budget()),
            spec.seeds().child("learner"));
    opened.refit(Progress.NONE);
    session = opened;
  }

  /**
   * Returns the question that a teacher in code should answer now, after any fit that it waits for.
   */
  public Optional<Question> next() {
    while (session != null) {
      Schedule schedule = session.schedule();
      Optional<Question> question = session.next(schedule.askedAfter(roundsDone));
      if (question.isPresent()) {
        return question;
      }
      if (session.log().asked() > session.fitted().size()) {
        fit();
      }
      if (roundsDone >= schedule.roundsDueBy(clips.steps())) {
        break;
      }
      roundsDone++;
    }
    return Optional.empty();
  }

  /** Has the simulated teacher answer whatever is due. */
  public void simulate() {
    var teacher =
        new SimulatedTeacher(
            requireNonNull(spec.teacher()), origins::trueRewards, spec.seeds().child("teacher"));
    for (Optional<Question> question = next(); question.isPresent(); question = next()) {
      teacher.see(clips.clips());
      requireNonNull(session).answer(question.get(), OnlineLearning.SIMULATED_RATER, teacher);
    }
  }

  /** Brings the reward up with the answers. */
  public void fit() {
    requireNonNull(session).catchUp(spec.teach().fits());
  }

  /** Returns the session, once there are enough clips to ask about. */
  public Optional<Session> session() {
    return Optional.ofNullable(session);
  }

  public PolicyClips clips() {
    return clips;
  }

  /** Returns the first clips. */
  public List<Clip> untrained() {
    return untrained;
  }
}
