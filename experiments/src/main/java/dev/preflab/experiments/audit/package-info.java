/** The audit of a saved reward, for the terminal, for scripts and for reports. */
@NullMarked
package dev.preflab.experiments.audit;

import org.jspecify.annotations.NullMarked;
