/** Learning while a policy trains. */
@NullMarked
package dev.preflab.session.online;

import org.jspecify.annotations.NullMarked;
