package dev.preflab.storage.code;

import static java.util.Objects.requireNonNull;

import dev.preflab.preferences.formula.FormulaReward;
import dev.preflab.preferences.model.NetworkReward;
import dev.preflab.preferences.model.RewardModel;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Spaces;
import dev.preflab.storage.AtomicFiles;
import dev.preflab.storage.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.StringSubstitutor;

/** Writes a reward as a Python module. A network's weights go into a file beside it. */
public final class RewardModule {
  private RewardModule() {}

  public static void write(RewardModel model, String verdict, String reason, Path file) {
    write(model, verdict, reason, "", file);
  }

  static void write(RewardModel model, String verdict, String reason, String ending, Path file) {
    Spaces spaces = model.spaces();
    Map<String, String> parts =
        new HashMap<>(
            model instanceof FormulaReward formula
                ? new FormulaCode(formula).parts(beside(file, "json"))
                : new NetworkCode((NetworkReward) model).parts(beside(file, "npz")));
    parts.put("verdict", literal(verdict) + "  # " + reason.replaceAll("\\p{Cntrl}", " "));
    parts.put("observations", literal(spaces.observationNames()));
    parts.put("actions", literal(actionNames(spaces)));
    String code =
        new StringSubstitutor(parts)
            .setDisableSubstitutionInValues(true)
            .replace(template(model instanceof FormulaReward ? "formula.txt" : "network.txt"));
    AtomicFiles.write(file, temporary -> Files.writeString(temporary, code + ending));
  }

  private static Path beside(Path file, String ending) {
    return file.resolveSibling(
        String.valueOf(file.getFileName()).replaceFirst("(?i)\\.py$", "") + ".weights." + ending);
  }

  /** Returns the names of the action's columns. A discrete action is one column. */
  static List<String> actionNames(Spaces spaces) {
    return spaces.actions() instanceof ActionSpace.Discrete
        ? Stream.iterate("action", name -> name + "_")
            .filter(name -> !spaces.observationNames().contains(name))
            .limit(1)
            .toList()
        : spaces.actions().names();
  }

  /** Returns text, a number or a list of them in JSON, which Python reads the same. */
  static String literal(Object value) {
    return value instanceof List<?> items
        ? items.stream().map(RewardModule::literal).collect(Collectors.joining(", ", "[", "]"))
        : Json.MAPPER.writeValueAsString(value);
  }

  private static String template(String name) {
    try (InputStream in = requireNonNull(RewardModule.class.getResourceAsStream(name))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
