package dev.preflab.tasks.grid;

import dev.preflab.rl.Dataset;
import dev.preflab.rl.Environment;
import dev.preflab.rl.Episode;
import dev.preflab.rl.ObservationBuffer;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.rl.Simulator;
import dev.preflab.rl.SimulatorBatch;
import dev.preflab.rl.Spaces;
import dev.preflab.rl.StepReward;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;

/** A grid task seen as pictures. A picture follows from the state, so the planner still applies. */
public record GridPixels(GridRules rules) {
  public Environment.Factory training() {
    return SimulatorBatch.of(() -> new Drawn(new GridWorld(rules, true), this));
  }

  public Environment.Factory test() {
    return SimulatorBatch.of(() -> new Drawn(new GridWorld(rules, false), this));
  }

  private Spaces spaces() {
    return Spaces.ofImages(GridPicture.SHAPE, rules.spaces().actions());
  }

  /** Returns the reward of states that a reward of their pictures gives. */
  public StepReward onStates(StepReward ofPictures) {
    var picture = new GridPicture(rules);
    int stateSize = rules.spaces().observationSize();
    int size = spaces().observationSize();
    return (steps, rewards) -> {
      float[] pictures = new float[steps.count() * size];
      for (int step = 0; step < steps.count(); step++) {
        System.arraycopy(
            picture.draw(steps.observations(), step * stateSize), 0, pictures, step * size, size);
      }
      ofPictures.pay(steps.showing(pictures, steps.actions()), rewards);
    };
  }

  /** Returns the same episodes as pictures. */
  public Dataset draw(Dataset states) {
    var picture = new GridPicture(rules);
    ObservationBuffer buffer = ObservationBuffer.of(spaces(), GridRules.EPISODE_LENGTH);
    List<RecordedEpisode> drawn = new ArrayList<>();
    for (RecordedEpisode item : states.recorded()) {
      Episode episode = item.episode();
      for (int step = 0; step < episode.length(); step++) {
        buffer.set(step, picture.draw(episode.observations().row(step), 0), 0);
      }
      float[] last = item.finalObservation();
      drawn.add(
          new RecordedEpisode(
              item.id(),
              new Episode(buffer.keepFirst(episode.length()), episode.actions(), episode.end()),
              item.rewards(),
              last == null ? null : picture.draw(last, 0).clone()));
    }
    return new Dataset(spaces(), drawn);
  }

  private record Drawn(GridWorld world, Spaces spaces, GridPicture picture, float[] state)
      implements Simulator {
    Drawn(GridWorld world, GridPixels pixels) {
      this(
          world,
          pixels.spaces(),
          new GridPicture(pixels.rules),
          new float[world.spaces().observationSize()]);
    }

    @Override
    public int timeLimit() {
      return world.timeLimit();
    }

    @Override
    public void reset(RandomGenerator random) {
      world.reset(random);
    }

    @Override
    public double step(float[] actions, int from, RandomGenerator random) {
      return world.step(actions, from, random);
    }

    @Override
    public void observe(float[] target, int at) {
      world.observe(state, 0);
      System.arraycopy(picture.draw(state, 0), 0, target, at, spaces.observationSize());
    }
  }
}
