package dev.preflab.session.online;

import dev.preflab.core.Seeds;
import dev.preflab.rl.Environment;
import dev.preflab.rl.EnvironmentWrapper;
import dev.preflab.rl.Spaces;
import dev.preflab.rl.Transition;
import java.util.Arrays;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An environment whose steps can be played again, to draw them or to go on after a stop. It tapes
 * the actions, and every few time limits it cuts all episodes off and starts from a new seed, which
 * keeps the tape short.
 */
final class ReplayableEpisodes extends EnvironmentWrapper {
  private static final int TIME_LIMITS_ON_A_TAPE = 4;

  /**
   * All that the copies have done since their last seed.
   *
   * @param episode the number of the first episode on it, counting those of all copies
   * @param actions of each copy; the first {@code steps} are set
   */
  record Tape(long episode, long seed, float[][] actions, int steps) {}

  /** Sees every step. */
  @FunctionalInterface
  interface StepListener {
    /**
     * Gets the tape whose last actions were taken on these observations, in the episodes with these
     * numbers.
     */
    void saw(Tape tape, float[] observations, long[] episodes, Transition outcome);
  }

  private final int length;
  private final StepListener listener;
  private final float[] current;
  private final long[] episodes;
  private @Nullable Tape saved;
  private Tape tape = new Tape(0, 0, new float[0][], 0);
  private long nextEpisode;
  private boolean rewarded;

  /** Takes over the inner environment. The first reset goes back to the saved tape, if given. */
  ReplayableEpisodes(
      Environment inner, int timeLimit, StepListener listener, @Nullable Tape saved) {
    super(inner);
    this.listener = listener;
    this.saved = saved;
    length = TIME_LIMITS_ON_A_TAPE * timeLimit;
    current = new float[inner.copies() * inner.spaces().observationSize()];
    episodes = new long[inner.copies()];
  }

  @Override
  public void reset(Seeds seeds, float[] observations) {
    if (saved == null) {
      begin(seeds);
    } else {
      replay(saved);
      saved = null;
    }
    System.arraycopy(current, 0, observations, 0, current.length);
  }

  private void begin(Seeds seeds) {
    tape =
        new Tape(
            nextEpisode,
            seeds.value(),
            new float[copies()][length * spaces().actions().width()],
            0);
    Arrays.setAll(episodes, _ -> nextEpisode++);
    inner.reset(seeds, current);
  }

  private void replay(Tape old) {
    nextEpisode = old.episode();
    begin(new Seeds(old.seed()));
    int width = spaces().actions().width();
    float[] actions = new float[copies() * width];
    var outcome = new Transition(copies(), spaces().observationSize());
    for (int step = 0; step < old.steps(); step++) {
      for (int copy = 0; copy < copies(); copy++) {
        System.arraycopy(old.actions()[copy], step * width, actions, copy * width, width);
      }
      step(actions, outcome);
    }
  }

  @Override
  public void step(float[] actions, Transition outcome) {
    inner.step(actions, outcome);
    int width = spaces().actions().width();
    int size = spaces().observationSize();
    tape = new Tape(tape.episode(), tape.seed(), tape.actions(), tape.steps() + 1);
    boolean full = tape.steps() == length;
    for (int copy = 0; copy < copies(); copy++) {
      System.arraycopy(
          actions, copy * width, tape.actions()[copy], (tape.steps() - 1) * width, width);
      rewarded |= outcome.rewards()[copy] != 0;
      if (full && !outcome.ended(copy)) {
        System.arraycopy(
            outcome.observations(), copy * size, outcome.finalObservations(), copy * size, size);
        outcome.truncated()[copy] = true;
      }
    }
    listener.saw(tape, current, episodes, outcome);
    if (full) {
      begin(new Seeds(tape.seed()).child("next"));
      System.arraycopy(current, 0, outcome.observations(), 0, current.length);
    } else {
      Arrays.setAll(episodes, copy -> outcome.ended(copy) ? nextEpisode++ : episodes[copy]);
      System.arraycopy(outcome.observations(), 0, current, 0, current.length);
    }
  }

  /** Returns the tape without its empty part. */
  Tape tape() {
    return new Tape(
        tape.episode(),
        tape.seed(),
        Stream.of(tape.actions())
            .map(own -> Arrays.copyOf(own, tape.steps() * spaces().actions().width()))
            .toArray(float[][]::new),
        tape.steps());
  }

  /** Says whether the environment itself has paid anything but zero. */
  boolean hasRewarded() {
    return rewarded;
  }

  @Override
  public Spaces spaces() {
    return inner.spaces();
  }
}
