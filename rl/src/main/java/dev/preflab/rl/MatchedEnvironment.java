package dev.preflab.rl;

import dev.preflab.core.BadInputException;
import dev.preflab.core.Seeds;

/** An environment as a policy sees it that was trained on the same columns in another order. */
public final class MatchedEnvironment extends EnvironmentWrapper {
  private final Spaces spaces;
  private final StepMatch match;
  private final Transition own;

  private MatchedEnvironment(Environment inner, Spaces spaces, StepMatch match) {
    super(inner);
    this.spaces = spaces;
    this.match = match;
    own = new Transition(inner.copies(), inner.spaces().observationSize());
  }

  /** Returns the environment in these spaces, or closes it and throws if it lacks a column. */
  public static Environment of(Environment inner, Spaces spaces) {
    try {
      return spaces.equals(inner.spaces())
          ? inner
          : new MatchedEnvironment(inner, spaces, StepMatch.ofPolicy(spaces, inner.spaces()));
    } catch (BadInputException e) {
      inner.close();
      throw e;
    }
  }

  @Override
  public void reset(Seeds seeds, float[] observations) {
    inner.reset(seeds, own.observations());
    show(own.observations(), observations);
  }

  @Override
  public void step(float[] actions, Transition outcome) {
    inner.step(match.actions().apply(actions, copies()), own);
    show(own.observations(), outcome.observations());
    show(own.finalObservations(), outcome.finalObservations());
    own.copyRewardsAndEndsTo(outcome);
  }

  private void show(float[] given, float[] target) {
    System.arraycopy(match.observations().apply(given, copies()), 0, target, 0, target.length);
  }

  @Override
  public Spaces spaces() {
    return spaces;
  }
}
