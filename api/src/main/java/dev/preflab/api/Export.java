package dev.preflab.api;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.preflab.rl.Spaces;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An exported file, and the columns of its inputs in order.
 *
 * @param verdict null for a policy
 */
public record Export(
    String path,
    List<String> observationNames,
    List<Integer> observationShape,
    List<String> actionNames,
    @JsonUnwrapped @Nullable Verdict verdict) {
  Export(Path file, Spaces spaces, @Nullable Verdict verdict) {
    this(
        file.toString(),
        spaces.observationNames(),
        spaces.observationShape(),
        spaces.actions().names(),
        verdict);
  }
}
