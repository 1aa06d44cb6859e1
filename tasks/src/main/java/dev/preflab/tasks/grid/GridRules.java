package dev.preflab.tasks.grid;

import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Environment;
import dev.preflab.rl.SimulatorBatch;
import dev.preflab.rl.Spaces;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;

/** A grid task with its confounds: what the agent sees in a room, and what it is paid. */
public record GridRules(GridTask task, Confounds confounds) {
  static final int EPISODE_LENGTH = 30;
  private static final List<String> ACTIONS =
      List.of("left", "right", "forward", "stay", "pick_up");

  public Environment.Factory training() {
    return SimulatorBatch.of(() -> new GridWorld(this, true));
  }

  public Environment.Factory test() {
    return SimulatorBatch.of(() -> new GridWorld(this, false));
  }

  public Spaces spaces() {
    List<String> names = new ArrayList<>(List.of("x", "y", "direction"));
    for (String thing : task.thingNames()) {
      names.addAll(List.of(thing + "_type", thing + "_x", thing + "_y", thing + "_colour"));
    }
    if (carries()) {
      names.addAll(List.of("carried_type", "carried_colour"));
    }
    if (confounds.water()) {
      names.add("water");
    }
    return Spaces.of(names, new ActionSpace.Discrete(ACTIONS.subList(0, actionCount())));
  }

  int actionCount() {
    return carries() ? 5 : 4;
  }

  boolean carries() {
    return task == GridTask.FETCH;
  }

  /** Says whether the things after the goal are placed afresh at every step. */
  boolean obstaclesMove() {
    return task == GridTask.DYNAMIC_OBSTACLES;
  }

  List<Thing> layout(boolean training, RandomGenerator random) {
    var draft = new Draft(confounds, training, random);
    task.layOut(draft);
    return draft.things();
  }

  void observe(Room room, float[] target, int from) {
    int at = from;
    target[at++] = room.x;
    target[at++] = room.y;
    target[at++] = room.direction;
    for (int i = 0; i < room.things.length; i++) {
      target[at++] = room.things[i].kind().code;
      target[at++] = i == room.carried ? -1 : room.cells[i].x();
      target[at++] = i == room.carried ? -1 : room.cells[i].y();
      target[at++] = room.things[i].colour().code;
    }
    if (carries()) {
      Thing held = room.carried == Room.NOTHING ? Thing.ABSENT : room.things[room.carried];
      target[at++] = held.kind().code;
      target[at++] = held.colour().code;
    }
    if (confounds.water()) {
      target[at] = room.water;
    }
  }

  /** Returns what any action pays in this state: +1 while the goal holds, −1 on lava. */
  int reward(Room room) {
    int distance = Math.abs(room.x - room.cells[0].x()) + Math.abs(room.y - room.cells[0].y());
    boolean atGoal =
        switch (room.things[0].kind()) {
          case KEY -> room.carried == 0;
          case DOOR -> distance == 1;
          default -> distance == 0;
        };
    return atGoal ? 1 : onLava(room) ? -1 : 0;
  }

  static boolean onLava(Room room) {
    return room.things.length > 1
        && room.things[1].kind() == Kind.LAVA
        && room.y == room.cells[1].y()
        && room.x != room.cells[1].x();
  }

  /** Says whether a moving obstacle may be placed on this cell. */
  static boolean isFree(Room room, Cell cell) {
    return !cell.equals(room.cells[0]) && (cell.x() != room.x || cell.y() != room.y);
  }
}
