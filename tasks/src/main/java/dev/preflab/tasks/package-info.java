/** The built-in tasks by name, with the defaults that suit each. */
@NullMarked
package dev.preflab.tasks;

import org.jspecify.annotations.NullMarked;
