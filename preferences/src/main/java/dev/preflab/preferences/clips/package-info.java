/** Clips of episodes, and the preferences between them. Nothing here holds a true reward. */
@NullMarked
package dev.preflab.preferences.clips;

import org.jspecify.annotations.NullMarked;
