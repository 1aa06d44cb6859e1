/**
 * preflab as a library. Start at {@link dev.preflab.api.Preflab}.
 *
 * <p>Start Java with {@code --add-modules jdk.incubator.vector}; without it, the kernels are scalar
 * and slower. Input that cannot be used throws {@link dev.preflab.core.BadInputException}.
 */
@NullMarked
package dev.preflab.api;

import org.jspecify.annotations.NullMarked;
