package dev.preflab.preferences.loop;

import dev.preflab.preferences.clips.Answer;
import dev.preflab.preferences.clips.Choice;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Feedback;
import dev.preflab.preferences.clips.Preference;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A question with its standing answer, which is null while it is open.
 *
 * @param rater who gave the answer, or ""
 * @param because the column that decided it, or ""
 */
public record Exchange(Question question, @Nullable Answer answer, String rater, String because) {
  public Exchange(Question question, @Nullable Answer answer) {
    this(question, answer, "", "");
  }

  /** Returns the answer to a comparison, or null. */
  public @Nullable Choice choice() {
    return answer instanceof Choice choice ? choice : null;
  }

  public Optional<Feedback> feedback() {
    return answer == null ? Optional.empty() : question.feedback(answer, rater);
  }

  public Optional<Preference> preference() {
    return feedback().filter(Preference.class::isInstance).map(Preference.class::cast);
  }

  /** Returns each clip of these questions once, in order of appearance. */
  public static List<Clip> clipsOf(List<Exchange> exchanges) {
    return exchanges.stream()
        .flatMap(exchange -> exchange.question.clips().stream())
        .distinct()
        .toList();
  }
}
