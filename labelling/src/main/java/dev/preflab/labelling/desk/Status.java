package dev.preflab.labelling.desk;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How far the labelling has come.
 *
 * @param lastAnswer the question that the asking rater's undo would reopen
 * @param nameShared whether someone else is at work under the asking rater's name
 * @param setAside the stored answers about episodes that the data no longer holds
 * @param problem why no questions can be made, while that is so
 */
public record Status(
    int answered,
    int budget,
    boolean finished,
    @Nullable Integer lastAnswer,
    boolean nameShared,
    List<RaterCount> raters,
    RaterAgreement agreement,
    int setAside,
    @Nullable String problem) {

  /** A rater with their number of answers. A script that gives no name has the empty one. */
  public record RaterCount(String name, int answers, boolean active) {}

  /** Of the pairs that two raters answered without a skip, how many they answered alike. */
  public record RaterAgreement(int pairs, int agreed) {}
}
