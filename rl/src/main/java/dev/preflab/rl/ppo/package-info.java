/** Proximal policy optimisation (Schulman et al., 2017), for discrete and continuous actions. */
@NullMarked
package dev.preflab.rl.ppo;

import org.jspecify.annotations.NullMarked;
