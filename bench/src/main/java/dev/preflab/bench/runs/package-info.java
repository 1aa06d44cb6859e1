/**
 * What one run of a suite takes and gives. All of this package counts as a run's code, so a change
 * here makes stored runs stale.
 */
@NullMarked
package dev.preflab.bench.runs;

import org.jspecify.annotations.NullMarked;
