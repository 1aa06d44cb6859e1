package dev.preflab.session.online;

/** Those who answer a session's questions in their own time, while the policy trains. */
public interface People extends AutoCloseable {
  /** Hears of each new reward, on the thread that fitted it. */
  void fitted();

  /** Says whether to save what there is, and end. Throws if they can no longer be served. */
  boolean wantToStop();

  /** Takes no more answers. */
  @Override
  void close();
}
