/** Where a session gets the clips that it asks about. */
@NullMarked
package dev.preflab.session.source;

import org.jspecify.annotations.NullMarked;
