package dev.preflab.labelling.server;

import dev.preflab.labelling.review.LiveView;
import dev.preflab.labelling.review.Review;
import dev.preflab.labelling.views.ClipViews;
import dev.preflab.rl.Spaces;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * What the page shows besides the questions.
 *
 * @param title names the data or the task
 * @param instructions the user's words to the raters; may be empty
 * @param scenes the script that draws built-in tasks; may be empty
 * @param report where the report is written
 * @param review gives the live view's content quickly, as {@code training} does for a policy
 */
public record PageContent(
    String title,
    String instructions,
    Spaces spaces,
    String scenes,
    ClipViews views,
    String report,
    Supplier<Review> review,
    Supplier<Optional<LiveView.Training>> training) {}
