/**
 * Users' episodes and labels, in the form that learning needs. {@link
 * dev.preflab.storage.datasets.DataFiles} reads any kind of data.
 */
@NullMarked
package dev.preflab.storage.datasets;

import org.jspecify.annotations.NullMarked;
