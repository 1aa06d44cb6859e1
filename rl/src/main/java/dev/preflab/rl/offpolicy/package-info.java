/** Soft actor-critic for continuous actions, on replayed steps whose reward may change. */
@NullMarked
package dev.preflab.rl.offpolicy;

import org.jspecify.annotations.NullMarked;
