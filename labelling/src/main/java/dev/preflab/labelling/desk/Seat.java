package dev.preflab.labelling.desk;

/**
 * Where a rater sits. Two people may use one name, and then each still gets questions of their own.
 */
public record Seat(String rater, String browser) {
  /** Makes the seat of a script, which has no browser. */
  public Seat(String rater) {
    this(rater, "");
  }

  /** Names have no line breaks. */
  static Seat parse(String stored) {
    String[] parts = (stored + "\n").split("\n", -1);
    return new Seat(parts[0], parts[1]);
  }

  String stored() {
    return browser.isEmpty() ? rater : rater + "\n" + browser;
  }
}
