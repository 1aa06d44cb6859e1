/** What every module needs and none owns: settings, seeds, threads, progress and input errors. */
@NullMarked
package dev.preflab.core;

import org.jspecify.annotations.NullMarked;
