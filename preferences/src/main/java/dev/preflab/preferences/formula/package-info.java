/** Rewards as formulas: their parts, their values on steps, and their wording. */
@NullMarked
package dev.preflab.preferences.formula;

import org.jspecify.annotations.NullMarked;
