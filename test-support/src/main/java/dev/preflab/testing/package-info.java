/** Helpers that the tests of several modules share. Nothing here ships. */
@NullMarked
package dev.preflab.testing;

import org.jspecify.annotations.NullMarked;
