package dev.preflab.bench;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A suite, and what the command line changes in it.
 *
 * @param suite a built-in suite's name, or a file
 * @param tasks empty for the suite's own; so with the methods
 * @param keys laid over the suite's common settings
 */
public record BenchRequest(
    String suite,
    List<String> tasks,
    List<String> methods,
    @Nullable Integer seeds,
    Map<String, String> keys,
    @Nullable Shard shard,
    @Nullable Path out) {}
