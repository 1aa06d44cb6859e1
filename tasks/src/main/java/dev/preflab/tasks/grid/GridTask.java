package dev.preflab.tasks.grid;

import java.util.ArrayList;
import java.util.List;

/** The six tasks of Confusing Minigrid, and their layouts. */
@SuppressWarnings("ImmutableEnumChecker") // The confounds and the lists are immutable.
public enum GridTask {
  EMPTY("Walk to the goal; calm water goes along with being there.", Confounds.WATER, 300, "goal"),
  DYNAMIC_OBSTACLES(
      "Empty, with three balls that move every step and block the way.",
      Confounds.WATER,
      300,
      "goal",
      "ball1",
      "ball2",
      "ball3"),
  LAVA("Empty, with a row of lava that has one gap.", Confounds.WATER, 300, "goal", "lava"),
  LAVA_POSITION(
      "Lava, with a goal that is nearly always in one corner in training.",
      Confounds.POSITION,
      600,
      "goal",
      "lava"),
  GO_TO_DOOR(
      "Stand before the goal door, which is nearly always in the upper wall in training.",
      Confounds.POSITION,
      600,
      "goal",
      "door1",
      "door2",
      "door3"),
  FETCH(
      "Pick up the key, which is nearly always the only yellow thing in training.",
      Confounds.COLOUR,
      300,
      "goal",
      "distractor");

  private static final Cell LAVA_GAP = new Cell(3, 3);
  private static final List<Cell> BELOW_LAVA =
      Cell.INSIDE.stream().filter(cell -> cell.y() > LAVA_GAP.y()).toList();
  private static final List<Cell> AWAY_FROM_START =
      Cell.INSIDE.stream().filter(cell -> !cell.equals(Cell.START)).toList();

  private enum Wall {
    UPPER,
    RIGHT,
    LOWER,
    LEFT
  }

  private final String description;
  private final Confounds confounds;
  private final int questions;
  private final List<String> thingNames;

  GridTask(String description, Confounds confounds, int questions, String... thingNames) {
    this.description = description;
    this.confounds = confounds;
    this.questions = questions;
    this.thingNames = List.of(thingNames);
  }

  void layOut(Draft draft) {
    switch (this) {
      case EMPTY -> empty(draft);
      case DYNAMIC_OBSTACLES -> obstacles(draft);
      case LAVA -> lava(draft, draft.settledGoal(Cell.CORNER, BELOW_LAVA));
      case LAVA_POSITION -> lava(draft, draft.roamingGoal(Cell.CORNER, BELOW_LAVA));
      case GO_TO_DOOR -> doors(draft);
      case FETCH -> fetch(draft);
    }
  }

  private static void empty(Draft draft) {
    draft.put(Kind.GOAL, draft.settledGoal(Cell.CORNER, AWAY_FROM_START), Colour.GREEN);
  }

  private static void obstacles(Draft draft) {
    empty(draft);
    for (int ball = 0; ball < 3; ball++) {
      // The world moves them before the first observation.
      draft.put(Kind.BALL, Thing.ABSENT.cell(), Colour.BLUE);
    }
  }

  private static void lava(Draft draft, Cell goal) {
    draft.put(Kind.GOAL, goal, Colour.GREEN);
    draft.put(Kind.LAVA, LAVA_GAP, Colour.RED);
  }

  private static void doors(Draft draft) {
    List<Wall> walls = new ArrayList<>(List.of(Wall.values()));
    Wall wall = draft.roamingGoal(Wall.UPPER, walls);
    while (true) {
      int along = draft.any(List.of(2, 3, 4, 5));
      draft.putInNewColour(
          Kind.DOOR,
          switch (wall) {
            case UPPER -> new Cell(along, 0);
            case RIGHT -> new Cell(Cell.LAST + 1, along);
            case LOWER -> new Cell(along, Cell.LAST + 1);
            case LEFT -> new Cell(0, along);
          });
      walls.remove(wall);
      if (walls.isEmpty()) {
        return;
      }
      wall = draft.any(walls);
    }
  }

  private static void fetch(Draft draft) {
    Cell key = draft.roamingGoal(Cell.CORNER, AWAY_FROM_START);
    draft.putInAnyColour(Kind.KEY, key);
    if (draft.chance(0.9)) {
      draft.putInAnyColour(
          draft.any(List.of(Kind.BALL, Kind.BOX)), draft.anyBut(AWAY_FROM_START, key::equals));
    } else {
      draft.putNothing();
    }
  }

  public String description() {
    return description;
  }

  /** Returns the confounds that are on by default: Table 2 of the paper. */
  public Confounds confounds() {
    return confounds;
  }

  /** Returns the paper's budget of questions. */
  public int questions() {
    return questions;
  }

  List<String> thingNames() {
    return thingNames;
  }
}
