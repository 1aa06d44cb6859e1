/** Runs {@code bench} on Apache Spark. */
@NullMarked
package dev.preflab.spark;

import org.jspecify.annotations.NullMarked;
