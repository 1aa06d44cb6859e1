/** Continuous synthetic data whose reward is known, with a confound that holds only in training. */
@NullMarked
package dev.preflab.bench.confounds;

import org.jspecify.annotations.NullMarked;
