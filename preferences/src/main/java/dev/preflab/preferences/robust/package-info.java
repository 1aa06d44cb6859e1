/** The method {@code robust}: an ensemble of rival explanations, and questions that part them. */
@NullMarked
package dev.preflab.preferences.robust;

import org.jspecify.annotations.NullMarked;
