/** Training a policy on a task with PPO, and scoring it by the true reward. */
@NullMarked
package dev.preflab.experiments.policy;

import org.jspecify.annotations.NullMarked;
