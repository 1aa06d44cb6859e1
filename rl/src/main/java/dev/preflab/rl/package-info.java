/** Episodes, their spaces, and the interface of environments. */
@NullMarked
package dev.preflab.rl;

import org.jspecify.annotations.NullMarked;
