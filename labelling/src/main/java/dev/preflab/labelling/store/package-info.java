/** The label store: every question and answer of a folder, in SQLite. */
@NullMarked
package dev.preflab.labelling.store;

import org.jspecify.annotations.NullMarked;
