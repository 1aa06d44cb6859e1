/** Verdicts on rewards from continuous logs, each checked by a policy in the simulator. */
@NullMarked
package dev.preflab.bench.verdicts;

import org.jspecify.annotations.NullMarked;
