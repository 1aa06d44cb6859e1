/** The command {@code bench}: it makes the runs of a suite that are not yet stored. */
@NullMarked
package dev.preflab.bench;

import org.jspecify.annotations.NullMarked;
