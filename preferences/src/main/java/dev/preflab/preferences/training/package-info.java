/** Trainers that fit reward networks to preferences by gradient descent. */
@NullMarked
package dev.preflab.preferences.training;

import org.jspecify.annotations.NullMarked;
