/**
 * The command line. It turns flags into settings and results into text; the work is done elsewhere.
 */
@NullMarked
package dev.preflab.app;

import org.jspecify.annotations.NullMarked;
