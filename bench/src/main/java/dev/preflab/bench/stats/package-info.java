/** The statistics and graph measures of the IMPEC paper. */
@NullMarked
package dev.preflab.bench.stats;

import org.jspecify.annotations.NullMarked;
