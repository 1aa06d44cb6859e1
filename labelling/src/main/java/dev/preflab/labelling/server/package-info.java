/** The labelling page and its API, over HTTP. The page's own files are this package's resources. */
@NullMarked
package dev.preflab.labelling.server;

import org.jspecify.annotations.NullMarked;
