package dev.preflab.app;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.List;
import org.apache.commons.io.FileUtils;

/**
 * Runs each kind of command on a tiny task, in the current folder, so that Java can record the
 * classes for the launcher's start-up cache.
 */
final class Rehearsal {
  private static final String TINY =
      " --task cartpole --set steps=256 --set ppo.steps-per-env=32 --set dataset.episodes=12";

  private static final List<String> LINES =
      List.of(
          "run --help",
          "tasks --json",
          "run --budget 8 --out run" + TINY,
          "rollouts --out episodes.csv" + TINY,
          "inspect episodes.csv",
          "learn episodes.csv --teacher oracle --budget 8 --out learned",
          "audit learned",
          "score run episodes.csv --out scored.npz",
          "score run scored.npz --out scored.h5",
          "inspect scored.h5 --json",
          "inspect lerobot");

  /** Two episodes of random numbers, since preflab cannot write this format. */
  private static final List<String> LEROBOT =
      List.of(
          "lerobot/meta/info.json",
          "lerobot/meta/episodes/chunk-000/file-000.parquet",
          "lerobot/data/0.parquet");

  private Rehearsal() {}

  static void main() throws IOException {
    for (String name : LEROBOT) {
      try (InputStream sample = requireNonNull(Rehearsal.class.getResourceAsStream(name))) {
        FileUtils.copyToFile(sample, new File(name));
      }
    }
    IO.println(Main.overview() + TasksCommand.builtIn());
    for (String line : LINES) {
      String[] words = line.split(" ", -1);
      if (Main.commandLine(words).setOut(new PrintWriter(Writer.nullWriter())).execute(words)
          != 0) {
        throw new IllegalStateException("the rehearsal failed at: " + line);
      }
    }
  }
}
