/** A session's page, from the desk to the server. */
@NullMarked
package dev.preflab.labelling;

import org.jspecify.annotations.NullMarked;
