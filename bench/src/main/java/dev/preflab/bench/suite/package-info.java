/** Suite files, and the grid of runs that each describes. */
@NullMarked
package dev.preflab.bench.suite;

import org.jspecify.annotations.NullMarked;
