package dev.preflab.rl;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Puts the steps of a file or a simulator in the form that a reward or a policy takes. This is the
 * only place where the two meet.
 *
 * @param notes what the user should know of the match
 */
public record StepMatch(RowMap observations, RowMap actions, List<String> notes) {
  /**
   * Matches by name, or throws an error that says what is missing.
   *
   * @param taker what a message calls the owner of the wanted spaces, as {@code giver} is for the
   *     other
   */
  public static StepMatch of(Spaces wanted, String taker, Spaces given, String giver) {
    List<String> notes = new ArrayList<>();
    return new StepMatch(
        observations(wanted, taker, given, giver, notes),
        actions(wanted, taker, given, giver, notes),
        notes.stream().distinct().toList());
  }

  /** Returns the match of a policy: observations come to it, and actions go to the environment. */
  public static StepMatch ofPolicy(Spaces policy, Spaces environment) {
    List<String> notes = new ArrayList<>();
    return new StepMatch(
        observations(policy, "the policy", environment, "the environment", notes),
        actions(environment, "the environment", policy, "the policy", notes),
        notes);
  }

  /** Takes steps as they are, which must be of the same widths as the wanted ones. */
  public static StepMatch asTheyAre(Spaces given) {
    return new StepMatch(
        RowMap.identity(given.observationSize()),
        RowMap.identity(given.actions().width()),
        List.of());
  }

  private static RowMap observations(
      Spaces wanted, String taker, Spaces given, String giver, List<String> notes) {
    if (wanted.holdsImages() || given.holdsImages()) {
      require(
          wanted.observationShape().equals(given.observationShape()),
          "%s has %s, but %s takes %s".formatted(giver, form(given), taker, form(wanted)));
      return RowMap.identity(given.observationSize());
    }
    var match = new ColumnMatch(observed(wanted, taker), observed(given, giver), notes);
    return new RowMap(match.picks(), given.observationSize());
  }

  private static String form(Spaces spaces) {
    return spaces.holdsImages()
        ? "images of the shape " + spaces.observationShape()
        : "vectors of " + spaces.observationSize();
  }

  private static ColumnMatch.Side observed(Spaces spaces, String owner) {
    return new ColumnMatch.Side(
        owner, spaces.observationNames(), spaces.source().observations(), spaces.source());
  }

  private static ColumnMatch.Side acted(Spaces spaces, String owner) {
    return new ColumnMatch.Side(
        owner, spaces.actions().names(), spaces.source().actions(), spaces.source());
  }

  private static RowMap actions(
      Spaces wanted, String taker, Spaces given, String giver, List<String> notes) {
    ActionSpace ours = wanted.actions();
    ActionSpace theirs = given.actions();
    List<Pick> picks =
        switch (ours) {
          case ActionSpace.None _ -> List.of();
          case ActionSpace.Continuous _ when theirs instanceof ActionSpace.Continuous ->
              new ColumnMatch(acted(wanted, taker), acted(given, giver), notes).picks();
          case ActionSpace.Discrete choices when theirs instanceof ActionSpace.Discrete offered ->
              List.of(choices(choices, taker, offered, giver));
          // Whether a column of whole numbers holds choices or amounts is only a guess in a file.
          case ActionSpace.Continuous box
              when box.width() == 1
                  && theirs instanceof ActionSpace.Discrete offered
                  && offered.start().isPresent() ->
              List.of(new Pick.Copy(0, offered.start().getAsInt()));
          case ActionSpace.Discrete choices
              when theirs instanceof ActionSpace.Continuous box && isWithin(box, choices) ->
              List.of(new Pick.Copy(0, -choices.start().orElseThrow()));
          default -> throw differ(ours, taker, theirs, giver);
        };
    return new RowMap(picks, theirs.width());
  }

  private static boolean isWithin(ActionSpace.Continuous box, ActionSpace.Discrete choices) {
    return box.width() == 1
        && box.dimensions().getFirst() != ActionSpace.Dimension.AMOUNT
        && choices.start().stream()
            .anyMatch(
                start ->
                    box.low().getFirst() >= start
                        && box.high().getFirst() < start + choices.names().size());
  }

  private static Pick choices(
      ActionSpace.Discrete ours, String taker, ActionSpace.Discrete theirs, String giver) {
    int[] places = theirs.names().stream().mapToInt(name -> placeOf(name, ours)).toArray();
    if (IntStream.of(places).anyMatch(place -> place < 0)) {
      // Against words, the numbers from 0 are no names but positions.
      boolean positional =
          ours.start().isPresent() != theirs.start().isPresent()
              && ours.start().orElse(0) + theirs.start().orElse(0) == 0
              && (theirs.start().isPresent()
                  ? places.length <= ours.names().size()
                  : places.length == ours.names().size());
      if (!positional) {
        throw differ(ours, taker, theirs, giver);
      }
      return new Pick.Copy(0, 0);
    }
    float[] table = new float[places.length];
    IntStream.range(0, places.length).forEach(i -> table[i] = places[i]);
    return IntStream.range(0, places.length).allMatch(i -> places[i] == i)
        ? new Pick.Copy(0, 0)
        : new Pick.LookUp(0, table);
  }

  private static int placeOf(String name, ActionSpace.Discrete choices) {
    List<String> names = choices.names();
    return names.contains(name)
        ? names.indexOf(name)
        : IntStream.range(0, names.size())
            .filter(i -> names.get(i).equalsIgnoreCase(name))
            .findFirst()
            .orElse(-1);
  }

  private static BadInputException differ(
      ActionSpace ours, String taker, ActionSpace theirs, String giver) {
    return new BadInputException(
        "%s has %s, but %s takes %s".formatted(giver, inWords(theirs), taker, inWords(ours)));
  }

  private static String inWords(ActionSpace actions) {
    return switch (actions) {
      case ActionSpace.None _ -> "no actions";
      case ActionSpace.Discrete _ -> "one of the actions " + ColumnMatch.listed(actions.names());
      case ActionSpace.Continuous _ -> "the action columns " + ColumnMatch.listed(actions.names());
    };
  }

  /** Returns a view of an episode in the wanted form. */
  public Episode view(Episode given) {
    return new Episode(
        observations.view(given.observations()), actions.view(given.actions()), given);
  }

  /** Returns the reward of given steps, from one that takes wanted ones. */
  public StepReward adapt(StepReward reward) {
    return reward.through(
        (steps, rewards) ->
            reward.pay(
                steps.showing(
                    observations.apply(steps.observations(), steps.count()),
                    actions.apply(steps.actions(), steps.count())),
                rewards));
  }
}
