package dev.preflab.api;

/** Hears from a long job, on any thread, and can stop one that people teach. */
public interface Observer {
  /** Hears how far a stage has come. */
  default void progress(String stage, long done, long total) {}

  /** Hears what the user should know, one line at a time. */
  default void notice(String line) {}

  /** Hears where a page is, as soon as it is served. */
  default void serving(Served page) {}

  /** Says whether to save what there is, and end. */
  default boolean wantsToStop() {
    return false;
  }
}
