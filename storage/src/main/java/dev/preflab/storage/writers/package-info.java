/** Writes episodes and learned rewards in the forms that Python's libraries open. */
@NullMarked
package dev.preflab.storage.writers;

import org.jspecify.annotations.NullMarked;
