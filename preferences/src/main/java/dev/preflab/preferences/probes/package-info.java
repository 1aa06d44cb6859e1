/**
 * Made-up clips that show what a policy would do to earn a reward, and the doubts that they raise.
 */
@NullMarked
package dev.preflab.preferences.probes;

import org.jspecify.annotations.NullMarked;
