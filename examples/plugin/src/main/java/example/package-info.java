/** A strategy and a task of a user's own, for {@code --plugin}. */
@NullMarked
package example;

import org.jspecify.annotations.NullMarked;
