package dev.preflab.storage.readers;

/** The kinds of data that users bring. */
public enum DataKind {
  CSV("episode CSV"),
  PARQUET("Parquet table"),
  PAIRS("pair file"),
  FLAT("flat arrays"),
  D3RLPY("d3rlpy buffer"),
  IMITATION("imitation npz"),
  IMITATION_ARROW("imitation dataset"),
  MINARI("Minari dataset"),
  ROBOMIMIC("robomimic dataset"),
  LEROBOT("LeRobot dataset"),
  VIDEOS("videos");

  private final String description;

  DataKind(String description) {
    this.description = description;
  }

  public String description() {
    return description;
  }

  public boolean isTable() {
    return this == CSV || this == PARQUET;
  }
}
