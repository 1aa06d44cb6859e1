package dev.preflab.preferences.explanations;

/**
 * Which parts of the search are on. All are, except in ablations.
 *
 * @param rivals whether to search again without each column that the best explanation uses
 * @param differences whether peaks may lie where two columns are equal
 * @param noise whether answers may be random
 * @param repairs whether to start from the data's own reward, where that is a column
 */
public record SearchSettings(boolean rivals, boolean differences, boolean noise, boolean repairs) {
  public static final SearchSettings ALL = new SearchSettings(true, true, true, true);
}
