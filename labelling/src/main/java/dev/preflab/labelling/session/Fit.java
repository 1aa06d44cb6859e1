package dev.preflab.labelling.session;

import dev.preflab.labelling.desk.Status;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.preferences.loop.Exchange;
import dev.preflab.preferences.loop.TrainingSet;
import dev.preflab.preferences.model.RewardModel;
import java.util.List;

/**
 * A reward that is ready to be saved.
 *
 * @param data what it was trained on
 * @param exchanges the answered questions behind that
 * @param status the progress and the raters' agreement, as the fit ended
 */
public record Fit(RewardModel model, TrainingSet data, List<Exchange> exchanges, Status status) {
  /** Returns what the raters said, without derived preferences. */
  public List<Preference> answers() {
    return exchanges.stream().flatMap(exchange -> exchange.preference().stream()).toList();
  }
}
