package dev.preflab.preferences.formula;

/** A signal with its timing: what a weight multiplies. */
public record Feature(Signal signal, Timing timing) {
  /** Pays for every step, and so for an episode's length. */
  public static final Feature CONSTANT = each(Product.ONE);

  public static Feature each(Signal signal) {
    return new Feature(signal, Timing.EACH);
  }

  /** Says whether it reads more than one step's own values. */
  public boolean seesTime() {
    return timing != Timing.EACH || signal.rememberedColumns().findAny().isPresent();
  }
}
