package dev.preflab.storage;

import java.util.List;

/**
 * A frame that a reward's video terms rate very high or very low, with where in it they look.
 *
 * @param picture a JPEG
 * @param looks for each cell of a square grid, row by row, how much covering it moves them, as a
 *     share of the most
 */
public record Glimpse(
    String episode, int step, String camera, boolean high, byte[] picture, List<Double> looks) {}
