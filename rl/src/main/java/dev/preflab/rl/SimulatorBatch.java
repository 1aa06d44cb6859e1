package dev.preflab.rl;

import dev.preflab.core.Seeds;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** Steps copies of a simulator in turn, each with its own random stream. */
public final class SimulatorBatch implements Environment {
  private final Simulator[] simulators;
  private final RandomGenerator[] randoms;
  private final int[] steps;
  private final Spaces spaces;

  private SimulatorBatch(Supplier<? extends Simulator> simulator, int copies) {
    simulators = Stream.generate(simulator).limit(copies).toArray(Simulator[]::new);
    randoms = new RandomGenerator[copies];
    steps = new int[copies];
    spaces = simulators[0].spaces();
  }

  public static Environment.Factory of(Supplier<? extends Simulator> simulator) {
    return copies -> new SimulatorBatch(simulator, copies);
  }

  @Override
  public Spaces spaces() {
    return spaces;
  }

  @Override
  public int copies() {
    return simulators.length;
  }

  @Override
  public int timeLimit() {
    return simulators[0].timeLimit();
  }

  @Override
  public void reset(Seeds seeds, float[] observations) {
    for (int i = 0; i < simulators.length; i++) {
      randoms[i] = seeds.child(i).random();
      steps[i] = 0;
      simulators[i].reset(randoms[i]);
      simulators[i].observe(observations, i * spaces.observationSize());
    }
  }

  @Override
  public void step(float[] actions, Transition outcome) {
    int size = spaces.observationSize();
    int width = spaces.actions().width();
    for (int i = 0; i < simulators.length; i++) {
      Simulator simulator = simulators[i];
      outcome.rewards()[i] = (float) simulator.step(actions, i * width, randoms[i]);
      outcome.terminated()[i] = simulator.terminated();
      outcome.truncated()[i] = ++steps[i] >= simulator.timeLimit();
      if (outcome.ended(i)) {
        simulator.observe(outcome.finalObservations(), i * size);
        simulator.reset(randoms[i]);
        steps[i] = 0;
      }
      simulator.observe(outcome.observations(), i * size);
    }
  }
}
