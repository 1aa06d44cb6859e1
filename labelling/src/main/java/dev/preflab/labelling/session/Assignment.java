package dev.preflab.labelling.session;

import dev.preflab.core.Seeds;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.loop.Recipe;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.Episode;
import dev.preflab.storage.readers.VideoReference;
import java.util.List;
import java.util.Map;

/**
 * What is to be labelled, and how.
 *
 * @param title what the page calls the data
 * @param instructions the user's words to the raters; may be empty
 * @param scenes the script that draws built-in tasks; may be empty
 * @param videos the cameras of each episode that has any
 * @param pool the clips that may be asked about
 */
public record Assignment(
    String title,
    String instructions,
    String scenes,
    Dataset dataset,
    Map<Episode, List<VideoReference>> videos,
    List<Clip> pool,
    Recipe recipe,
    int budget,
    Seeds seeds) {}
