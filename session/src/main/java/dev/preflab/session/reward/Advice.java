package dev.preflab.session.reward;

import dev.preflab.core.Names;
import dev.preflab.core.Settings;
import dev.preflab.preferences.audit.Verdict;
import dev.preflab.preferences.methods.Methods;
import dev.preflab.preferences.robust.Cut;
import dev.preflab.session.folder.DataPaths;
import dev.preflab.session.folder.RunFolder;
import dev.preflab.session.folder.SettingsFile;
import dev.preflab.storage.Json;
import dev.preflab.storage.SavedModel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A verdict as every output gives it.
 *
 * @param nextStep a command that can be pasted into a shell or, where the data came from memory,
 *     into Python
 */
public record Advice(String verdict, String reason, String nextStep) {
  private static final int MORE_QUESTIONS = 50;

  /** Words a verdict for the reward in a folder. */
  public static Advice of(Verdict verdict, SavedModel saved, Path folder) {
    Map<String, Object> keys = saved.provenance().settings();
    boolean curates = saved.video() != null || !keys.getOrDefault(Cut.KEY, "").equals("");
    return new Advice(
        Names.kebab(verdict.level().name()),
        verdict.reason(),
        !keys.containsKey("task") && !keys.containsKey(DataPaths.KEY)
            ? statement(verdict.step(), curates, keys, folder)
            : command(verdict.step(), curates, keys, folder).stream()
                .map(Advice::quoted)
                .collect(Collectors.joining(" ", "preflab ", "")));
  }

  private static int raised(Map<String, Object> keys) {
    int budget = keys.get("budget") instanceof Number given ? given.intValue() : 0;
    return budget + Math.max(MORE_QUESTIONS, budget / 2);
  }

  private static String statement(
      Verdict.Step step, boolean curates, Map<String, Object> keys, Path folder) {
    if (step == Verdict.Step.EXPORT) {
      return curates ? "reward.curate(episodes, out=\"curation\")" : "reward.export(\"reward.py\")";
    }
    String again =
        Files.exists(folder.resolve(RunFolder.LABELS))
            ? "out=%s, budget=%d"
                .formatted(Json.MAPPER.writeValueAsString(folder.toString()), raised(keys))
            : "start_from=reward, budget=" + MORE_QUESTIONS;
    return "preflab.%s, %s%s)%s"
        .formatted(
            keys.containsKey("teach.rounds") ? "TeachWrapper(env" : "label(episodes",
            again,
            step == Verdict.Step.LEARN_A_FORMULA ? ", method=\"robust\"" : "",
            step == Verdict.Step.ADD_COLUMNS ? "  # With more columns." : "");
  }

  private static List<String> command(
      Verdict.Step step, boolean curates, Map<String, Object> keys, Path path) {
    String folder = path.toString().startsWith("-") ? "./" + path : path.toString();
    boolean labelled = keys.containsKey("videos");
    boolean taught = keys.containsKey("teach.rounds");
    String raised = Integer.toString(raised(keys));
    String settings = Path.of(folder, SettingsFile.FILE_NAME).toString();
    List<String> data =
        DataPaths.from(
                new Settings(
                    Map.of(
                        DataPaths.KEY, String.valueOf(keys.getOrDefault(DataPaths.KEY, folder)))))
            .paths()
            .stream()
            .map(Path::toString)
            .toList();
    boolean ran = keys.containsKey("task") && !taught;
    if (step == Verdict.Step.EXPORT) {
      return curates ? List.of("curate", folder) : List.of("export", folder, "--out", "reward.py");
    }
    if (step == Verdict.Step.ADD_COLUMNS && !keys.containsKey("task")) {
      return joined(List.of("inspect"), data);
    }
    if (step == Verdict.Step.LEARN_A_FORMULA && !Methods.DEFAULT.equals(keys.get("method"))) {
      return joined(
          labelled
              ? List.of("label", "--out", folder)
              : List.of(taught ? "teach" : ran ? "run" : "learn", "--config", settings),
          List.of("--method", Methods.DEFAULT));
    }
    if (labelled || taught || ran) {
      return ran
          ? List.of("run", "--config", settings, "--budget", raised)
          : List.of(taught ? "teach" : "label", "--out", folder, "--budget", raised);
    }
    List<String> choice =
        Stream.of("columns", "exclude")
            .filter(key -> !String.valueOf(keys.getOrDefault("data." + key, "")).isEmpty())
            .map(key -> "--" + key + "=" + keys.get("data." + key))
            .toList();
    return joined(
        joined(List.of("label"), data),
        joined(
            choice,
            joined(
                Boolean.TRUE.equals(keys.get("repair")) ? List.of("--repair") : List.of(),
                List.of("--from", folder, "--budget", Integer.toString(MORE_QUESTIONS)))));
  }

  private static List<String> joined(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  /** Keeps a user's path from meaning anything to the shell. */
  private static String quoted(String word) {
    return word.matches("[\\w./:=,@+-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
