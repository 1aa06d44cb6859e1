/** The commands that turn one file into another: inspect, score, export and rollouts. */
@NullMarked
package dev.preflab.experiments.files;

import org.jspecify.annotations.NullMarked;
