/** Reports: single HTML files that open offline. */
@NullMarked
package dev.preflab.experiments.report;

import org.jspecify.annotations.NullMarked;
