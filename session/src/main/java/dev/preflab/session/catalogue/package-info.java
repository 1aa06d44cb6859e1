/** The tasks and methods that users can name. */
@NullMarked
package dev.preflab.session.catalogue;

import org.jspecify.annotations.NullMarked;
