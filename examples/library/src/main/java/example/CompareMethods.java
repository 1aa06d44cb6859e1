package example;

import dev.preflab.api.BenchResult;
import dev.preflab.api.Preflab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Compares two ways of choosing questions, as the guide to methods does. */
final class CompareMethods {
  static void main() throws IOException {
    Path folder = Files.createTempDirectory("bench");
    // begin
    BenchResult table =
        Preflab.withDefaults()
            .set("train-policy", false)
            .set("steps", 30_000) // A short run; leave this out for the paper's.
            .bench("table1")
            .tasks(List.of("empty"))
            .methods(List.of("baseline", "impec"))
            .seeds(2)
            .run(folder);
    IO.println(table.tables());
    // end
    IO.println("Runs of impec: " + table.returns("empty", "impec").size());
  }
}
