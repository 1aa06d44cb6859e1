package dev.preflab.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.preflab.bench.BenchJob;
import dev.preflab.bench.BenchRequest;
import dev.preflab.bench.Tally;
import dev.preflab.core.Progress;
import dev.preflab.testing.Shared;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.spark.launcher.JavaModuleOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Submits the packaged jar to two executor processes on the loopback address. */
class SparkIT {
  private static final String SUITE =
      """
      {
        "tasks": ["cartpole"],
        "methods": ["baseline", "impec"],
        "seeds": 10,
        "settings": {"steps": 2048, "budget": 16, "dataset.episodes": 12, "ppo.epochs": 2}
      }
      """;
  private static final Path TARGET = Shared.root().resolve("spark/target");
  private static final Path JARS = Shared.root().resolve("spark/installation/target/jars");

  @TempDir Path folder;

  @Test
  @Timeout(600)
  void anExecutorIsKilledAndTheTablesAreThoseOfAPlainRun() throws Exception {
    Path suite = Files.writeString(folder.resolve("small.json"), SUITE);
    Path log = folder.resolve("log");
    Process driver = submit(suite, log);
    try {
      // The kill comes with the first reply, while most of the runs are still to be made.
      while (driver.isAlive() && !Files.exists(folder.resolve("spark/store/runs"))) {
        Thread.sleep(20);
      }
      List<ProcessHandle> executors = driver.descendants().filter(SparkIT::isExecutor).toList();
      assertThat(executors).as(() -> read(log)).hasSize(2);
      executors.getFirst().destroyForcibly();
      assertThat(driver.waitFor()).as(() -> read(log)).isZero();
    } finally {
      driver.descendants().forEach(ProcessHandle::destroyForcibly);
      driver.destroyForcibly();
    }
    assertThat(read(log)).contains("Lost executor");

    assertThat(plain(suite, "plain").executed()).isEqualTo(20);
    for (String file : List.of("small.md", "small.csv", "small.runs.csv")) {
      assertThat(folder.resolve("spark").resolve(file))
          .hasSameBinaryContentAs(folder.resolve("plain").resolve(file));
    }
    assertThat(plain(suite, "spark").reused()).isEqualTo(20);
  }

  private Process submit(Path suite, Path log) throws IOException {
    Path home = Files.createDirectory(folder.resolve("home"));
    Files.createFile(home.resolve("RELEASE"));
    Files.createSymbolicLink(home.resolve("jars"), JARS.toAbsolutePath());
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of(JavaModuleOptions.defaultModuleOptionArray()));
    command.addAll(
        List.of(
            "-cp",
            home + "/jars/*",
            "org.apache.spark.deploy.SparkSubmit",
            "--master",
            "local-cluster[2,1,1024]",
            "--conf",
            "spark.driver.userClassPathFirst=true",
            "--conf",
            "spark.ui.enabled=false",
            "--conf",
            "spark.cores.max=2",
            "--conf",
            "spark.scheduler.minRegisteredResourcesRatio=1",
            TARGET.resolve("preflab-spark.jar").toString(),
            suite.toString(),
            "--out",
            folder.resolve("spark").toString()));
    var builder = new ProcessBuilder(command).directory(folder.toFile());
    builder
        .environment()
        .putAll(
            Map.of(
                "JAVA_HOME", System.getProperty("java.home"),
                "SPARK_HOME", home.toString(),
                "SPARK_SCALA_VERSION", "2.13",
                "SPARK_LOCAL_IP", "127.0.0.1",
                "SPARK_LOCAL_HOSTNAME", "localhost"));
    return builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
  }

  private Tally plain(Path suite, String out) {
    var request =
        new BenchRequest(
            suite.toString(), List.of(), List.of(), null, Map.of(), null, folder.resolve(out));
    return BenchJob.run(request, Progress.NONE, System.err::println).tally();
  }

  private static boolean isExecutor(ProcessHandle process) {
    return process.info().commandLine().orElse("").contains("CoarseGrainedExecutorBackend");
  }

  private static String read(Path log) {
    try {
      return Files.readString(log);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
