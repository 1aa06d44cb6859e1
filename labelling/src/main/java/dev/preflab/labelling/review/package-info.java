/** The live view: what a reward has learned so far, so that raters know when to stop. */
@NullMarked
package dev.preflab.labelling.review;

import org.jspecify.annotations.NullMarked;
