package dev.preflab.labelling.desk;

/** An answer or an undo that was not accepted, with a sentence for the rater. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Why it was refused. */
  public enum Reason {
    NO_SUCH_QUESTION,
    CONFLICT
  }

  private final Reason reason;

  Refusal(Reason reason, String message) {
    super(message);
    this.reason = reason;
  }

  public Reason reason() {
    return reason;
  }
}
