package dev.preflab.spark;

import dev.preflab.api.Cluster;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Function1;
import scala.collection.Iterator;
import scala.runtime.BoxedUnit;

/** Makes each order a Spark task, which Spark repeats if its executor is lost. */
final class SparkCluster implements Cluster {
  @Override
  public void distribute(List<String> orders, Consumer<String> replies) {
    SparkConf conf =
        new SparkConf()
            .setIfMissing("spark.log.level", "WARN")
            .set("spark.executor.userClassPathFirst", "true");
    try (var spark = new JavaSparkContext(conf)) {
      libraries().forEach(jar -> spark.addJar(jar.toUri().toString()));
      JavaRDD<String> tasks = spark.parallelize(orders, orders.size());
      // Unlike collect(), this hands over each result at once, so a lost driver keeps what it had.
      spark
          .sc()
          .runJob(
              tasks.rdd(),
              (Function1<Iterator<String>, String> & Serializable) SparkCluster::fulfil,
              (_, reply) -> {
                replies.accept(reply);
                return BoxedUnit.UNIT;
              },
              tasks.classTag());
    }
  }

  private static String fulfil(Iterator<String> partition) {
    return Cluster.fulfil(partition.next(), TaskContext.get().cpus());
  }

  /** Returns preflab's jars. Merged into one, they would not find the runs of a plain call. */
  private static List<Path> libraries() {
    try (Stream<Path> jars = Files.list(ownJar().resolveSibling("lib"))) {
      return jars.toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Path ownJar() {
    try {
      return Path.of(
          SparkCluster.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }
}
