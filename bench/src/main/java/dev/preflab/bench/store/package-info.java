/** Finished work on disk, found again by the code and the settings that made it. */
@NullMarked
package dev.preflab.bench.store;

import org.jspecify.annotations.NullMarked;
