package dev.preflab.labelling.session;

import dev.preflab.preferences.loop.Exchange;
import dev.preflab.preferences.loop.TrainingSet;
import dev.preflab.preferences.model.RewardModel;
import java.util.List;

/**
 * A reward that is ready to be saved.
 *
 * @param data what it was trained on
 * @param exchanges the answered questions behind that
 */
public record Fit(RewardModel model, TrainingSet data, List<Exchange> exchanges) {}
