/** The command {@code learn}: a reward from a user's file, with stored or simulated answers. */
@NullMarked
package dev.preflab.experiments.learn;

import org.jspecify.annotations.NullMarked;
