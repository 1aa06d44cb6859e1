/**
 * The one loop that every command runs: a strategy asks, a teacher answers and a trainer fits. This
 * package holds those roles, the learner that joins them, and the schedules that drive it.
 */
@NullMarked
package dev.preflab.preferences.loop;

import org.jspecify.annotations.NullMarked;
