/**
 * All that reaches beneath jHDF's public API. Each class names the fault of jHDF 0.13 that it works
 * round, and can go when that is mended.
 */
@NullMarked
package dev.preflab.storage.arrays.jhdf;

import org.jspecify.annotations.NullMarked;
