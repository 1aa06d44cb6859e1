/** The statistics and graph measures of the IMPEC paper. */
@NullMarked
package dev.preflab.experiments.bench.stats;

import org.jspecify.annotations.NullMarked;
