package dev.preflab.tasks.rover;

import dev.preflab.core.Seeds;
import dev.preflab.rl.Agent;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.EpisodeRecorder;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.rl.SimulatorBatch;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;

/** Episodes of a rover under scripted drivers: brisk and timid ones, steady and twitchy ones. */
public final class RoverLog {
  private static final List<String> NAMES = new Rover().spaces().observationNames();

  private RoverLog() {}

  public static Dataset draw(int episodes, Seeds seeds) {
    List<RecordedEpisode> drawn = new ArrayList<>();
    for (int i = 0; i < episodes; i++) {
      Seeds own = seeds.child(i);
      RecordedEpisode run =
          EpisodeRecorder.record(
                  SimulatorBatch.of(Rover::new), driver(own.random("driver")), 1, own)
              .recorded()
              .getFirst();
      drawn.add(
          new RecordedEpisode(
              Integer.toString(i), run.episode(), run.rewards(), run.finalObservation()));
    }
    return new Dataset(new Rover().spaces(), drawn);
  }

  private static Agent driver(RandomGenerator random) {
    double cruise = random.nextDouble(0.25, 1.7);
    double gain = random.nextDouble(0.6, 2.5);
    double twitch = 0.4 * Math.pow(random.nextDouble(), 1.5);
    double wander = random.nextDouble(0, 0.25);
    double shyness = random.nextBoolean() ? random.nextDouble(0.8, 2) : 0;
    double stopsShort = random.nextDouble() < 0.25 ? random.nextDouble(0.5, 3) : 0;
    double[] drift = {0};
    return (seen, actions) -> {
      drift[0] = 0.9 * drift[0] + wander * random.nextGaussian();
      double error = seen[NAMES.indexOf("heading_error_rad")];
      double wanted =
          Math.clamp(0.8 * (seen[NAMES.indexOf("goal_dist_m")] - stopsShort), 0, cruise)
              * (seen[NAMES.indexOf("person_dist_m")] < shyness
                  ? 0.1
                  : Math.max(0.2, Math.cos(error)));
      actions[0] =
          (float)
              Math.clamp(
                  gain * (wanted - seen[NAMES.indexOf("speed_mps")])
                      + 0.27 * wanted
                      + twitch * random.nextGaussian(),
                  -1,
                  1);
      actions[1] =
          (float) Math.clamp(0.8 * (error + drift[0]) + twitch * random.nextGaussian(), -1, 1);
    };
  }
}
