package dev.preflab.bench;

import dev.preflab.core.Progress;
import dev.preflab.core.Settings;
import dev.preflab.core.Threads;
import dev.preflab.session.catalogue.Catalogue;
import dev.preflab.session.offline.Expert;
import dev.preflab.session.offline.OfflineRun;
import dev.preflab.session.offline.RunScores;
import dev.preflab.session.offline.RunSpec;
import dev.preflab.session.offline.SnapshotDataset;
import dev.preflab.storage.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** Calls {@code bench} on a suite whose runs take a few hundredths of a second. */
final class SmallBench {
  static final String SUITE =
      """
      {
        "tasks": ["cartpole"],
        "methods": ["baseline", "impec"],
        "seeds": 3,
        "settings": {"steps": 2048, "budget": 16, "dataset": {"episodes": 12}, "ppo.epochs": 2}
      }
      """;

  final Path file;
  final Path out;
  final List<String> warnings = new CopyOnWriteArrayList<>();
  final Map<String, String> keys = new HashMap<>();
  List<String> tasks = List.of();
  List<String> methods = List.of();
  Integer seeds;
  Shard shard;
  int threads = 2;

  SmallBench(Path folder) throws IOException {
    this(folder, SUITE);
  }

  SmallBench(Path folder, String suite) throws IOException {
    file = Files.writeString(Files.createDirectories(folder).resolve("small.json"), suite);
    out = folder.resolve("out");
  }

  /** For a process that a test kills, or starts beside another. */
  public static void main(String[] args) {
    var request =
        new BenchRequest(
            args[0],
            List.of(),
            List.of(),
            Integer.valueOf(args[2]),
            Map.of(),
            Shard.parse(args[3]),
            Path.of(args[1]));
    BenchJob.run(request, Progress.NONE, System.err::println);
  }

  Process start(String part) throws IOException {
    return new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "--add-modules=jdk.incubator.vector",
            "-cp",
            System.getProperty("java.class.path"),
            SmallBench.class.getName(),
            file.toString(),
            out.toString(),
            seeds.toString(),
            part)
        .redirectErrorStream(true)
        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
        .start();
  }

  BenchJob.Result run() {
    var request = new BenchRequest(file.toString(), tasks, methods, seeds, keys, shard, out);
    return Threads.run(threads, () -> BenchJob.run(request, Progress.NONE, warnings::add));
  }

  List<Path> stored(String shelf) throws IOException {
    Path folder = out.resolve("store").resolve(shelf);
    if (!Files.exists(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(path -> path.toString().endsWith(".json")).sorted().toList();
    }
  }

  static String cells(BenchJob.Result result) {
    return Json.MAPPER.writeValueAsString(result.cells());
  }

  /** Makes one run by itself, as the command {@code run} does. */
  static RunScores alone(Settings settings) {
    RunSpec spec = RunSpec.resolve(settings, Catalogue.of(settings));
    Expert expert = Expert.train(spec.policy(), spec.dataset(), Progress.NONE);
    return OfflineRun.execute(
            spec, SnapshotDataset.draw(spec.policy(), spec.dataset(), expert), Progress.NONE)
        .scores();
  }
}
