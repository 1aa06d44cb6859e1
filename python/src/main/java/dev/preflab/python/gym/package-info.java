/** Gymnasium environments, stepped and drawn in child Python processes. */
@NullMarked
package dev.preflab.python.gym;

import org.jspecify.annotations.NullMarked;
