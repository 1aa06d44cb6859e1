/** Turns videos into columns, through Python's decoder and encoders, and writes video datasets. */
@NullMarked
package dev.preflab.video;

import org.jspecify.annotations.NullMarked;
