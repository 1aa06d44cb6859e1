/**
 * The numeric core: kernels, layers and optimisers on 32-bit floats. It knows nothing of episodes
 * or rewards. Training loops allocate only while their buffers are still growing.
 */
@NullMarked
package dev.preflab.nn;

import org.jspecify.annotations.NullMarked;
