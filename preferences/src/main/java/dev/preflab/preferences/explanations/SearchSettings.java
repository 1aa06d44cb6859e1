package dev.preflab.preferences.explanations;

/**
 * Which parts of the search are on. All are, except in ablations.
 *
 * @param rivals whether to search again without each column that the best explanation uses
 * @param differences whether peaks may lie where two columns are equal
 * @param noise whether answers may be random
 */
public record SearchSettings(boolean rivals, boolean differences, boolean noise) {
  public static final SearchSettings ALL = new SearchSettings(true, true, true);
}
