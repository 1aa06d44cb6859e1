/** Reports: single HTML files that open offline. */
@NullMarked
package dev.preflab.reports;

import org.jspecify.annotations.NullMarked;
