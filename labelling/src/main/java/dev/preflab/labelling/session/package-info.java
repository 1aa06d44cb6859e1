/** Labelling of recorded episodes from start to end: the schedule, the fits and the export. */
@NullMarked
package dev.preflab.labelling.session;

import org.jspecify.annotations.NullMarked;
