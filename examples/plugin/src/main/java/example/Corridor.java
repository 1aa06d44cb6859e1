package example;

import dev.preflab.core.Settings;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Simulator;
import dev.preflab.rl.SimulatorBatch;
import dev.preflab.rl.Spaces;
import dev.preflab.tasks.Problem;
import dev.preflab.tasks.TaskPlugin;
import java.util.List;
import java.util.random.RandomGenerator;

/** Walk along a line to a goal, which pays 1 for each step spent on it. */
public final class Corridor implements Simulator {
  /** Names the task, and reads its key. */
  public static final class Plugin implements TaskPlugin {
    @Override
    public String name() {
      return "corridor";
    }

    @Override
    public Problem problem(Settings settings) {
      int goal = settings.get("corridor.goal", 3, "The position that pays.");
      return Problem.of(SimulatorBatch.of(() -> new Corridor(goal)), 30_000, 0);
    }
  }

  private final int goal;
  private int position;

  private Corridor(int goal) {
    this.goal = goal;
  }

  @Override
  public Spaces spaces() {
    return Spaces.of(
        List.of("position"), new ActionSpace.Discrete(List.of("left", "stay", "right")));
  }

  @Override
  public int timeLimit() {
    return 20;
  }

  @Override
  public void reset(RandomGenerator random) {
    position = random.nextInt(-3, 4);
  }

  @Override
  public double step(float[] actions, int from, RandomGenerator random) {
    double reward = position == goal ? 1 : 0;
    position += (int) actions[from] - 1;
    return reward;
  }

  @Override
  public void observe(float[] target, int at) {
    target[at] = position;
  }
}
