package dev.preflab.session.online;

import dev.preflab.core.Seeds;
import dev.preflab.rl.Environment;
import dev.preflab.rl.Spaces;
import dev.preflab.rl.Transition;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Hides where episodes end. A copy that terminates is reset, pays a penalty in its true reward, and
 * goes on with the same episode. Were the end visible, any positive reward would teach survival.
 */
final class FixedLengthEpisodes implements Environment {
  /**
   * The episode that all copies are playing, which its seed and actions determine.
   *
   * @param episode counts from 0 over the run
   * @param actions of each copy, with room for the whole episode; the first {@code steps} are set
   */
  record Tape(long episode, long seed, float[][] actions, int steps) {}

  /** Sees every step. */
  @FunctionalInterface
  interface StepListener {
    /** Gets the tape whose last actions were taken on these observations, with their rewards. */
    void saw(Tape tape, float[] observations, float[] trueRewards);
  }

  private final Environment inner;
  private final int horizon;
  private final float penalty;
  private final StepListener listener;
  private final float[] current;
  private @Nullable Tape saved;
  private Tape tape = new Tape(-1, 0, new float[0][], 0);
  private boolean rewarded;

  /** Takes over the inner environment. The first reset goes back to the saved tape, if given. */
  FixedLengthEpisodes(
      Environment inner, int horizon, double penalty, StepListener listener, @Nullable Tape saved) {
    this.inner = inner;
    this.horizon = horizon;
    this.penalty = (float) penalty;
    this.listener = listener;
    this.saved = saved;
    current = new float[inner.copies() * inner.spaces().observationSize()];
  }

  @Override
  public void reset(Seeds seeds, float[] observations) {
    if (saved == null) {
      begin(tape.episode() + 1, seeds);
    } else {
      replay(saved);
      saved = null;
    }
    System.arraycopy(current, 0, observations, 0, current.length);
  }

  private void begin(long episode, Seeds seeds) {
    tape =
        new Tape(
            episode, seeds.value(), new float[copies()][horizon * spaces().actions().width()], 0);
    inner.reset(seeds, current);
  }

  private void replay(Tape old) {
    begin(old.episode(), new Seeds(old.seed()));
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
    for (int copy = 0; copy < copies(); copy++) {
      System.arraycopy(actions, copy * width, tape.actions()[copy], tape.steps() * width, width);
      rewarded |= outcome.rewards()[copy] != 0;
      if (outcome.terminated()[copy]) {
        outcome.rewards()[copy] -= penalty;
      }
    }
    tape = new Tape(tape.episode(), tape.seed(), tape.actions(), tape.steps() + 1);
    listener.saw(tape, current, outcome.rewards());

    boolean over = tape.steps() == horizon;
    if (over) {
      finish(outcome);
    } else {
      System.arraycopy(outcome.observations(), 0, current, 0, current.length);
    }
    Arrays.fill(outcome.terminated(), false);
    Arrays.fill(outcome.truncated(), over);
  }

  private void finish(Transition outcome) {
    int size = spaces().observationSize();
    for (int copy = 0; copy < copies(); copy++) {
      if (outcome.terminated()[copy] || !outcome.truncated()[copy]) {
        System.arraycopy(
            outcome.observations(), copy * size, outcome.finalObservations(), copy * size, size);
      }
    }
    begin(tape.episode() + 1, new Seeds(tape.seed()).child("next"));
    System.arraycopy(current, 0, outcome.observations(), 0, current.length);
  }

  Tape tape() {
    return tape;
  }

  /** Says whether the environment itself has paid anything but zero. */
  boolean hasRewarded() {
    return rewarded;
  }

  @Override
  public Spaces spaces() {
    return inner.spaces();
  }

  @Override
  public int copies() {
    return inner.copies();
  }

  @Override
  public int timeLimit() {
    return horizon;
  }

  @Override
  public void close() {
    inner.close();
  }
}
