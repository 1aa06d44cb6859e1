package dev.preflab.preferences.loop;

import dev.preflab.preferences.clips.Choice;
import dev.preflab.preferences.clips.Preference;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A question with its standing answer, which is null while it is open. */
public record Exchange(Question question, @Nullable Choice choice) {
  public Optional<Preference> preference() {
    return choice == null
        ? Optional.empty()
        : Preference.of(question.first(), question.second(), choice);
  }
}
