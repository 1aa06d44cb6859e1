package dev.preflab.labelling.server;

import dev.preflab.labelling.views.ClipViews;
import dev.preflab.rl.Spaces;
import java.util.function.Supplier;

/**
 * What the page shows besides the questions.
 *
 * @param title names the data or the task
 * @param instructions the user's words to the raters; may be empty
 * @param scenes the script that draws built-in tasks; may be empty
 * @param review gives the live view's content, quickly, as a value to be written as JSON
 */
public record PageContent(
    String title,
    String instructions,
    Spaces spaces,
    String scenes,
    ClipViews views,
    Supplier<?> review) {}
