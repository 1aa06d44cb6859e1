/** Training and evaluating a policy on a reward that stays as it is. */
@NullMarked
package dev.preflab.session.policy;

import org.jspecify.annotations.NullMarked;
