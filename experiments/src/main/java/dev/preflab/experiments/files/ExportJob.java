package dev.preflab.experiments.files;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.experiments.policy.TrainedPolicy;
import dev.preflab.rl.Spaces;
import dev.preflab.rl.ppo.Policy;
import dev.preflab.storage.SavedModel;
import dev.preflab.storage.onnx.PolicyOnnx;
import dev.preflab.storage.onnx.RewardOnnx;
import dev.preflab.storage.writers.OutputPaths;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** The command {@code export}: a saved reward or policy as ONNX. */
public final class ExportJob {
  /** What the command prints: the file, and the columns of its inputs in order. */
  public record Result(
      String path,
      List<String> observationNames,
      List<Integer> observationShape,
      List<String> actionNames) {
    Result(Path file, Spaces spaces) {
      this(
          file.toString(),
          spaces.observationNames(),
          spaces.observationShape(),
          spaces.actions().names());
    }
  }

  private ExportJob() {}

  public static Result run(Path run, Path out) {
    return run(run, false, out);
  }

  /** Exports the run's policy, or else its reward. */
  public static Result run(Path run, boolean policy, Path out) {
    require(
        out.toString().toLowerCase(Locale.ROOT).endsWith(".onnx"),
        out + ": the name must end in .onnx");
    if (policy) {
      Policy trained = TrainedPolicy.load(run);
      OutputPaths.createParent(out);
      PolicyOnnx.write(trained, out);
      return new Result(out, trained.spaces());
    }
    SavedModel saved = SavedModel.load(run);
    OutputPaths.createParent(out);
    RewardOnnx.write(saved, out);
    return new Result(out, saved.model().inputs().spaces());
  }
}
