package dev.preflab.preferences.formula;

/** What a term makes of a quantity x, given the numbers {@code at} and {@code to}. */
public enum Shape {
  /** x − at. */
  PLAIN,
  /** |x − at|. */
  AWAY,
  /** 1 where x is above {@code at}, and else 0. */
  ABOVE,
  BELOW,
  /** How far x is above {@code at}, or 0. */
  EXCESS,
  SHORTFALL,
  /** 0 at {@code at}, 1 at {@code to}, straight between them and level beyond. */
  RAMP,
  /** exp(−x / at), for a quantity that is never negative. */
  FADE;

  /** Says whether it lies from 0 to 1, and so can be read as a condition. */
  public boolean isCondition() {
    return this == ABOVE || this == BELOW || this == RAMP || this == FADE;
  }
}
