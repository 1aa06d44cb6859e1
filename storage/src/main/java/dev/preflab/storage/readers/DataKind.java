package dev.preflab.storage.readers;

/** The kinds of data that users bring. */
public enum DataKind {
  CSV("episode CSV"),
  PAIRS("pair file"),
  FLAT("flat arrays"),
  IMITATION("imitation npz"),
  MINARI("Minari dataset"),
  ROBOMIMIC("robomimic dataset"),
  LEROBOT("LeRobot dataset");

  private final String description;

  DataKind(String description) {
    this.description = description;
  }

  public String description() {
    return description;
  }
}
