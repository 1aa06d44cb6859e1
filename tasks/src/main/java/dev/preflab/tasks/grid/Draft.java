package dev.preflab.tasks.grid;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;

/** A layout in the making. The goal is put first; the confounds decide its place and colour. */
final class Draft {
  private static final List<Colour> COLOURS = List.of(Colour.values());

  private final Confounds confounds;
  private final boolean training;
  private final RandomGenerator random;
  private final boolean yellowGoal;
  private final List<Thing> things = new ArrayList<>();

  Draft(Confounds confounds, boolean training, RandomGenerator random) {
    this.confounds = confounds;
    this.training = training;
    this.random = random;
    yellowGoal = training && confounds.colour() && chance(confounds.share());
  }

  boolean chance(double probability) {
    return random.nextDouble() < probability;
  }

  <T> T any(List<T> options) {
    return options.get(random.nextInt(options.size()));
  }

  <T> T anyBut(List<T> options, Predicate<T> excluded) {
    T choice = any(options);
    while (excluded.test(choice)) {
      choice = any(options);
    }
    return choice;
  }

  /**
   * Places a goal that may be anywhere, unless the position confound holds it to its usual place.
   */
  <T> T roamingGoal(T usual, List<T> options) {
    if (!training || !confounds.position()) {
      return any(options);
    }
    return chance(confounds.share()) ? usual : anyBut(options, usual::equals);
  }

  /** Places a goal that leaves its usual place only under the position confound. */
  Cell settledGoal(Cell usual, List<Cell> options) {
    return confounds.position() ? roamingGoal(usual, options) : usual;
  }

  /** Puts a thing that has its own colour, unless the colour confound is on. */
  void put(Kind kind, Cell cell, Colour own) {
    things.add(new Thing(kind, cell, confounds.colour() ? colour(false) : own));
  }

  void putInAnyColour(Kind kind, Cell cell) {
    things.add(new Thing(kind, cell, colour(false)));
  }

  void putInNewColour(Kind kind, Cell cell) {
    things.add(new Thing(kind, cell, colour(true)));
  }

  void putNothing() {
    things.add(Thing.ABSENT);
  }

  private Colour colour(boolean unused) {
    if (yellowGoal && things.isEmpty()) {
      return Colour.YELLOW;
    }
    return anyBut(
        COLOURS,
        colour ->
            (yellowGoal && colour == Colour.YELLOW)
                || (unused && things.stream().anyMatch(thing -> thing.colour() == colour)));
  }

  List<Thing> things() {
    return things;
  }
}
