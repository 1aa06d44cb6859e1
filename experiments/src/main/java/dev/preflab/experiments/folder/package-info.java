/**
 * The folder that a command leaves: its settings, its reward model and what that was learned from.
 */
@NullMarked
package dev.preflab.experiments.folder;

import org.jspecify.annotations.NullMarked;
