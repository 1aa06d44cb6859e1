package dev.preflab.preferences.loop;

import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.rl.Spaces;
import java.util.List;

/**
 * What a trainer sees.
 *
 * @param preferences the answers, followed by those that the strategy derived
 * @param pool the clips that could be asked about, or a sample of them
 */
public record TrainingSet(Spaces spaces, List<Preference> preferences, List<Clip> pool) {}
