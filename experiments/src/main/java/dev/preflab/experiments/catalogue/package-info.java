/** The tasks and methods that users can name, and the fingerprints of the code behind them. */
@NullMarked
package dev.preflab.experiments.catalogue;

import org.jspecify.annotations.NullMarked;
