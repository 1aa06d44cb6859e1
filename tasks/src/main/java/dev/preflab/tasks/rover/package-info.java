/** A simulated mobile robot, whose log has the ordinary units and idle columns of a real one. */
@NullMarked
package dev.preflab.tasks.rover;

import org.jspecify.annotations.NullMarked;
