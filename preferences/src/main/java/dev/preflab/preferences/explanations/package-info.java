/**
 * Explains preferences with a few simple terms: lines, thresholds, peaks and products of columns,
 * and curves and surfaces made of those. Explanations are found by local search and weighed by
 * their Bayesian evidence, which is how well they predict answers before seeing them.
 */
@NullMarked
package dev.preflab.preferences.explanations;

import org.jspecify.annotations.NullMarked;
