package dev.preflab.preferences.training;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.Help;

/** The ensemble of Christiano et al., under the keys {@code christiano.*}. */
public record EnsembleSettings(
    @Help("Reward networks, each on its own resample of the labels.") int members,
    @Help("Passes over the labels in each fit.") int epochs,
    @Help("Whether an L2 penalty keeps the validation loss at 1.1 to 1.5 times the training loss.")
        boolean l2,
    @Help("The share of hidden units that is dropped in training.") double dropout,
    @Help("Candidate pairs drawn for each question; 1 asks at random.") int candidates,
    @Help("How many times the epochs the first fit gets, which starts from random weights.")
        int firstFit,
    @Help("Only this many of the latest labels are trained on; 0 for all.") int kept,
    @Help("Whether batch normalisation follows each convolution.") boolean batchNorm,
    @Help("The share of each convolution's outputs that is dropped in training.")
        double imageDropout) {

  public static final EnsembleSettings PAPER =
      new EnsembleSettings(3, 5, true, 0, 10, 4, 0, true, 0.5);

  public static final EnsembleSettings ATARI =
      new EnsembleSettings(3, 5, true, 0, 10, 4, 3000, true, 0.5);

  public EnsembleSettings {
    require(members >= 1 && members <= 100, "christiano.members must be from 1 to 100");
    require(
        epochs >= 1 && firstFit >= 1,
        "christiano.epochs and christiano.first-fit must be at least 1");
    require(kept >= 0, "christiano.kept must not be negative");
    require(
        imageDropout >= 0 && imageDropout < 1,
        "christiano.image-dropout must be at least 0 and below 1");
    require(dropout >= 0 && dropout < 1, "christiano.dropout must be at least 0 and below 1");
    require(candidates >= 1 && candidates <= 1000, "christiano.candidates must be from 1 to 1000");
  }
}
