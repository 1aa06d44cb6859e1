/** What people might want of real trajectories, and how well each method learns it. */
@NullMarked
package dev.preflab.bench.wishes;

import org.jspecify.annotations.NullMarked;
