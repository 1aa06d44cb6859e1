package dev.preflab.session.online;

import dev.preflab.nn.RunningMoments;
import dev.preflab.nn.Scaling;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.rl.StepReward;
import dev.preflab.rl.StepView;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/**
 * Pays for being far from what has been seen, so that the first questions have varied clips to
 * choose from (Lee et al., 2021).
 */
final class Novelty implements StepReward {
  private static final int LANDMARKS = 256;

  private final Scaling scaling;
  private final float[][] landmarks;

  Novelty(List<Clip> seen, RandomGenerator random) {
    landmarks =
        random.ints(LANDMARKS, 0, seen.size()).mapToObj(seen::get).toList().stream()
            .map(clip -> clip.episode().observations().row(random.nextInt(clip.length())))
            .toArray(float[][]::new);
    var moments = new RunningMoments(landmarks[0].length);
    Stream.of(landmarks).forEach(landmark -> moments.add(landmark, 0));
    scaling = moments.scaling();
  }

  @Override
  public void pay(StepView steps, float[] rewards) {
    int size = landmarks[0].length;
    for (int step = 0; step < steps.count(); step++) {
      float nearest = Float.POSITIVE_INFINITY;
      for (float[] landmark : landmarks) {
        float squares = 0;
        for (int i = 0; i < size; i++) {
          float gap = (steps.observations()[step * size + i] - landmark[i]) * scaling.factor()[i];
          squares += gap * gap;
        }
        nearest = Math.min(nearest, squares);
      }
      rewards[step] = (float) Math.log1p(Math.sqrt(nearest));
    }
  }
}
