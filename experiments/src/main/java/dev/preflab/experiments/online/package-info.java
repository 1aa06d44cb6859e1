/**
 * Learning a reward while the policy trains on it (Christiano et al., 2017): episodes of a fixed
 * length, the clips cut from them, and the schedule on which a teacher compares those.
 */
@NullMarked
package dev.preflab.experiments.online;

import org.jspecify.annotations.NullMarked;
