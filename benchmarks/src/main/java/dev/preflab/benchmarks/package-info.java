/** Measurements of speed and memory through the library. The scripts beside the module run them. */
@NullMarked
package dev.preflab.benchmarks;

import org.jspecify.annotations.NullMarked;
