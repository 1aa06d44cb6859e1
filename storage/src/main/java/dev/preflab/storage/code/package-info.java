/** Rewards as Python modules that people can read and edit. */
@NullMarked
package dev.preflab.storage.code;

import org.jspecify.annotations.NullMarked;
