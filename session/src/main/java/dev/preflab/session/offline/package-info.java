/** Learning from episodes that exist already. */
@NullMarked
package dev.preflab.session.offline;

import org.jspecify.annotations.NullMarked;
