/**
 * Joins raters to a learner. The desk hands out questions and stores answers, and a thread of its
 * own keeps questions in stock, so that no rater waits for a strategy or a fit.
 */
@NullMarked
package dev.preflab.labelling.desk;

import org.jspecify.annotations.NullMarked;
