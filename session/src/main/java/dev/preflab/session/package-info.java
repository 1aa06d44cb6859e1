/** The session that every command drives, and the parts that pace it. */
@NullMarked
package dev.preflab.session;

import org.jspecify.annotations.NullMarked;
