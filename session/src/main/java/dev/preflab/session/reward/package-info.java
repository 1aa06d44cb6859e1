/** A learned reward with its evidence: saving, auditing and scoring it. */
@NullMarked
package dev.preflab.session.reward;

import org.jspecify.annotations.NullMarked;
