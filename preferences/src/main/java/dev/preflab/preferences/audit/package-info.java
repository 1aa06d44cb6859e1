/** Says what a reward depends on and whether to trust it, from the answers alone. */
@NullMarked
package dev.preflab.preferences.audit;

import org.jspecify.annotations.NullMarked;
