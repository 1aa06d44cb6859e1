/** Classic control, as Gymnasium defines it. */
@NullMarked
package dev.preflab.tasks.classic;

import org.jspecify.annotations.NullMarked;
