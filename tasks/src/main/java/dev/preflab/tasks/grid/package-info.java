/** Confusing Minigrid: six tasks with switchable confounds, and their exact planner. */
@NullMarked
package dev.preflab.tasks.grid;

import org.jspecify.annotations.NullMarked;
