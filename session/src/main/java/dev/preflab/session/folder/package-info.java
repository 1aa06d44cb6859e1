/** A run's folder, and the settings that it remembers. */
@NullMarked
package dev.preflab.session.folder;

import org.jspecify.annotations.NullMarked;
