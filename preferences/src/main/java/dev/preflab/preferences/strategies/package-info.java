/** Ways of choosing questions: scores on pairs, and IMPEC's preference chain. */
@NullMarked
package dev.preflab.preferences.strategies;

import org.jspecify.annotations.NullMarked;
