/** The child Python process, and the messages that pass through its standard streams. */
@NullMarked
package dev.preflab.python.child;

import org.jspecify.annotations.NullMarked;
