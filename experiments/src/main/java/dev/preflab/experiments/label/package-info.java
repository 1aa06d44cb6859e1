/** The command {@code label}: people answer about a user's episodes, and the folder keeps up. */
@NullMarked
package dev.preflab.experiments.label;

import org.jspecify.annotations.NullMarked;
