package dev.preflab.storage.code;

import dev.preflab.preferences.formula.FormulaReward;
import dev.preflab.preferences.model.RewardModel;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.LoggedReward;
import dev.preflab.rl.Pick;
import dev.preflab.rl.Spaces;
import dev.preflab.rl.StepMatch;
import dev.preflab.storage.SavedModel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A reward's module, with what a wrapper needs to feed it an environment's steps. */
public final class WrapperCode {

  private WrapperCode() {}

  /**
   * Writes the module. Its {@code columns} takes flat steps by column, as floats or as arrays.
   *
   * @param given the environment's steps, with nothing subtracted from them
   * @return what the user should know of the match
   */
  public static List<String> write(SavedModel saved, Spaces given, String environment, Path file) {
    RewardModel model = saved.model();
    Spaces spaces = model.spaces();
    StepMatch match = saved.match("the reward", given, environment);
    Expressions python = Expressions.of(spaces);
    List<String> values = new ArrayList<>();
    for (Pick pick : spaces.holdsImages() ? List.<Pick>of() : match.observations().picks()) {
      values.add(value(pick, "observation", python.origins()[values.size()]));
    }
    if (LoggedReward.isIn(spaces)) {
      values.add("own_reward");
    }
    for (Pick pick : match.actions().picks()) {
      values.add(
          value(
              pick,
              "action",
              spaces.actions() instanceof ActionSpace.Discrete choices
                  ? choices.start().orElse(0)
                  : python.origins()[values.size()]));
    }
    IntStream read =
        model instanceof FormulaReward formula
            ? IntStream.concat(
                    IntStream.of(0),
                    formula.paid().stream()
                        .flatMapToInt(feature -> feature.signal().columns())
                        .map(python::place))
                .distinct()
            : IntStream.range(0, values.size());
    String ending =
        """

    SCALE = %s
    REMEMBERS = %s


    def columns(observation, action, own_reward):
        return {%s}
    """
            .formatted(
                saved.scale().deviation() > 0 ? 1 / saved.scale().deviation() : 0,
                model.evaluator().memory() > 0 ? "True" : "False",
                read.mapToObj(
                        column ->
                            RewardModule.literal(python.names().get(column))
                                + ": "
                                + values.get(column))
                    .collect(Collectors.joining(", ")));
    RewardModule.write(model, "", "", ending, file);
    return match.notes();
  }

  /** The module takes each column's origin off by itself, so that is added back. */
  private static String value(Pick pick, String row, double origin) {
    String picked =
        switch (pick) {
          case Pick.Copy(int column, double _) -> "%s[%d]".formatted(row, column);
          case Pick.Equals(int column, float value) ->
              "1.0 * (%s[%d] == %s)".formatted(row, column, value);
          case Pick.Sum(int[] columns, float[] weights) ->
              IntStream.range(0, columns.length)
                  .mapToObj(i -> " + %s * %s[%d]".formatted(weights[i], row, columns[i]))
                  .collect(Collectors.joining("", "0.0 * " + row + "[0]", ""));
          case Pick.LookUp(int column, float[] table) ->
              IntStream.range(0, table.length)
                  .mapToObj(i -> "%s * (%s[%d] == %d)".formatted(table[i], row, column, i))
                  .collect(Collectors.joining(" + "));
        };
    double shift = origin + (pick instanceof Pick.Copy copy ? copy.shift() : 0);
    return shift == 0 ? picked : picked + " + " + shift;
  }
}
