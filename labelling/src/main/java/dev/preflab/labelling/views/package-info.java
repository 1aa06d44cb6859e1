/** How a clip is shown: its values as time series, and its video or frames if it has any. */
@NullMarked
package dev.preflab.labelling.views;

import org.jspecify.annotations.NullMarked;
