/** Simulated teachers: the only part of the loop that sees true rewards. */
@NullMarked
package dev.preflab.preferences.teachers;

import org.jspecify.annotations.NullMarked;
