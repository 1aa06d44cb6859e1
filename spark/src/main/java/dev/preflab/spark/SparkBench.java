package dev.preflab.spark;

import dev.preflab.app.Main;

/** The class for {@code spark-submit}. It takes the arguments of {@code preflab bench}. */
public final class SparkBench {
  private SparkBench() {}

  public static void main(String[] args) {
    // Spark brings an older Jackson, on which preflab's cannot start.
    if (!Boolean.getBoolean("spark.driver.userClassPathFirst")) {
      System.err.println("preflab: give spark-submit --conf spark.driver.userClassPathFirst=true");
      System.exit(2);
    }
    System.exit(Main.bench(new SparkCluster(), args));
  }
}
