/** The statistics of each cell of a suite, gathered from the store. */
@NullMarked
package dev.preflab.bench.results;

import org.jspecify.annotations.NullMarked;
