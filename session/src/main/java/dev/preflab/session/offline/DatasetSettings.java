package dev.preflab.session.offline;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.Help;

/** How the offline dataset is made, under the keys {@code dataset.*}. */
public record DatasetSettings(
    @Help("Episodes in the dataset.") int episodes,
    @Help("The variant in which the expert trains: test or training.") Variant expert) {
  public static final DatasetSettings STANDARD = new DatasetSettings(640, Variant.TEST);

  /** The two variants of a task. */
  public enum Variant {
    TRAINING,
    TEST
  }

  public DatasetSettings {
    require(episodes >= 1 && episodes <= 1_000_000, "dataset.episodes must be from 1 to 1,000,000");
  }
}
