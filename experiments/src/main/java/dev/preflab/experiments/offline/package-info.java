/** The offline experiment: a dataset from policy snapshots, questions, a reward and its scores. */
@NullMarked
package dev.preflab.experiments.offline;

import org.jspecify.annotations.NullMarked;
