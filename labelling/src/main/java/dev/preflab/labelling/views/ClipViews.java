package dev.preflab.labelling.views;

import dev.preflab.preferences.clips.Clip;
import java.util.Optional;

/** Describes clips to the page. Request threads call it, so it must be quick and thread-safe. */
public interface ClipViews {
  ClipView show(Clip clip);

  /** Does slow work, such as drawing, before a clip is shown. */
  default void prepare(Clip clip) {}

  /** Returns how many questions to keep ready, so that nobody waits for that work. */
  default int questionsAhead() {
    return 0;
  }

  /** Returns what the page gets at {@code media/NAME}, for a name that a view has given out. */
  default Optional<Media> media(String name) {
    return Optional.empty();
  }
}
