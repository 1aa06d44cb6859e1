package dev.preflab.benchmarks;

import dev.preflab.core.Seeds;
import dev.preflab.core.Settings;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.preferences.loop.Recipe;
import dev.preflab.preferences.loop.Trainer;
import dev.preflab.preferences.loop.TrainingSet;
import dev.preflab.preferences.methods.Methods;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Episode;
import dev.preflab.rl.ObservationBuffer;
import dev.preflab.rl.Rows;
import dev.preflab.rl.Spaces;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Holds and trains on the 5,500 labelled pairs of the Atari experiments. No two frames are equal,
 * and no clips overlap, which is the worst case. Give it the heap that it is to fit in.
 */
final class ImageMemory {
  private static final int PAIRS = 5500;
  private static final int LENGTH = 25;
  private static final int FRAME = 84 * 84;
  private static final Spaces SPACES =
      Spaces.ofImages(List.of(4, 84, 84), ActionSpace.Discrete.of(5));

  private ImageMemory() {}

  static void main() {
    RandomGenerator random = new Seeds(100).random();
    List<Preference> answers =
        Stream.generate(() -> new Preference(clip(random), clip(random), 1)).limit(PAIRS).toList();
    // A pass over more pairs takes longer, but the same buffers.
    Recipe recipe =
        Methods.named("christiano")
            .recipe(
                new Settings(
                    Map.of(
                        "christiano.epochs",
                        "1",
                        "christiano.first-fit",
                        "1",
                        "christiano.kept",
                        "64")));
    Trainer trainer = recipe.trainer().apply(new Seeds(100));
    trainer.fit(new TrainingSet(SPACES, answers, Preference.clipsOf(answers.subList(0, 32))));
    System.gc();
    long used = Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    IO.println(
        "%d pairs, and a trainer that has seen %d, hold %d MB"
            .formatted(answers.size(), trainer.pairsTrained(), used / 1_000_000));
  }

  private static Clip clip(RandomGenerator random) {
    float[] film = new float[(LENGTH + 3) * FRAME];
    for (int frame = 0; frame < LENGTH + 3; frame++) {
      for (int lit = 0; lit < 20; lit++) {
        film[frame * FRAME + random.nextInt(FRAME)] = random.nextInt(256);
      }
    }
    ObservationBuffer stacks = ObservationBuffer.of(SPACES, LENGTH);
    IntStream.range(0, LENGTH).forEach(step -> stacks.set(step, film, step * FRAME));
    return Clip.whole(new Episode(stacks.keepFirst(LENGTH), Rows.of(1, new float[LENGTH])));
  }
}
