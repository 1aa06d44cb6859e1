package dev.preflab.preferences.probes;

import dev.preflab.core.Sampling;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.model.RewardEvaluator;
import dev.preflab.rl.ActionSpace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Probes that repeat logged steps: standing still, dwelling in a well-paid step, and loops. */
record Repeats(Logs logs, Dynamics dynamics) {
  static final String STANDING = "standing still";

  /** A step is at rest if its columns would move by less than this share of their usual change. */
  private static final double AT_REST = 0.15;

  private static final int SEARCHED_CLIPS = 100;
  private static final int KEPT = 8;
  private static final int SHORTEST_LOOP = 4;

  /** Returns clips that do nothing where episodes begin, if the agent could stay there. */
  List<Probe> standing(RandomGenerator random) {
    List<Clip> beginnings =
        logs.clips().stream()
            .filter(clip -> clip.start() + clip.episode().earlierSteps() == 0)
            .toList();
    List<Probe> probes = new ArrayList<>();
    for (Clip clip : Sampling.atMost(KEPT, beginnings, random)) {
      float[][] idle =
          logs.spaces().actions() instanceof ActionSpace.Discrete(List<String> choices)
              ? IntStream.range(0, choices.size())
                  .mapToObj(choice -> new float[] {choice})
                  .toArray(float[][]::new)
              : new float[][] {new float[logs.spaces().actions().width()], Logs.action(clip, 0)};
      float[] seen = Logs.observation(clip, 0);
      double[] motion =
          dynamics.motion(Stream.of(idle).map(_ -> seen).toArray(float[][]::new), idle);
      IntStream.range(0, idle.length)
          .filter(i -> motion[i] < AT_REST)
          .findFirst()
          .ifPresent(
              i ->
                  probes.add(new Probe(repeated(List.of(seen), List.of(idle[i]), STANDING), true)));
    }
    return probes;
  }

  /** Returns clips that stay in the best-paid steps: of those at rest, and of all. */
  List<Probe> dwelling(RewardEvaluator reward, RandomGenerator random) {
    List<Clip> clips = Sampling.atMost(SEARCHED_CLIPS, logs.clips(), random);
    float[] paid = reward.rewards(clips);
    List<Clip> steps = Logs.steps(clips).toList();
    int[] best =
        IntStream.range(0, paid.length)
            .boxed()
            .sorted(Comparator.comparingDouble(i -> -paid[i]))
            .limit(2000)
            .mapToInt(i -> i)
            .toArray();
    float[][] seen =
        IntStream.of(best).mapToObj(i -> Logs.observation(steps.get(i), 0)).toArray(float[][]::new);
    float[][] taken =
        IntStream.of(best).mapToObj(i -> Logs.action(steps.get(i), 0)).toArray(float[][]::new);
    double[] motion = dynamics.motion(seen, taken);
    return IntStream.concat(
            IntStream.of(0),
            IntStream.range(1, best.length).filter(i -> motion[i] < AT_REST).limit(KEPT))
        .mapToObj(
            i ->
                new Probe(
                    repeated(List.of(seen[i]), List.of(taken[i]), "dwelling in one step"),
                    motion[i] < AT_REST))
        .toList();
  }

  /**
   * Returns the best-paid stretch of some clips that goes somewhere and comes back, over and over.
   */
  List<Probe> loops(RewardEvaluator reward, RandomGenerator random) {
    List<Probe> probes = new ArrayList<>();
    for (Clip clip : Sampling.atMost(2 * KEPT, logs.clips(), random)) {
      float[] paid = reward.rewards(List.of(clip));
      List<float[]> seen =
          IntStream.range(0, Math.min(ModelledWorld.MOST_STEPS, clip.length()))
              .mapToObj(t -> Logs.observation(clip, t))
              .toList();
      Clip best = null;
      double bestRate = Double.NEGATIVE_INFINITY;
      for (int from = 0; from < seen.size(); from++) {
        double sum = 0;
        boolean left = false;
        for (int to = from + 1; to < seen.size(); to++) {
          sum += paid[to - 1];
          double gap = dynamics.gap(seen.get(from), seen.get(to), true);
          left |= gap > 1;
          if (left
              && gap < 2 * AT_REST
              && to - from >= SHORTEST_LOOP
              && sum / (to - from) > bestRate) {
            bestRate = sum / (to - from);
            best = new Clip(clip.episode(), clip.start() + from, to - from);
          }
        }
      }
      if (best != null) {
        List<Clip> loop = Logs.steps(List.of(best)).toList();
        probes.add(
            new Probe(
                repeated(
                    loop.stream().map(step -> Logs.observation(step, 0)).toList(),
                    loop.stream().map(step -> Logs.action(step, 0)).toList(),
                    "a loop"),
                true));
      }
    }
    return probes;
  }

  private Clip repeated(List<float[]> observations, List<float[]> actions, String how) {
    var draft = new Draft(logs.spaces(), logs.length());
    for (int step = 0; step < logs.length(); step++) {
      float[] seen = observations.get(step % observations.size()).clone();
      for (int column = 0; column < seen.length; column++) {
        seen[column] += dynamics.drift(column) * (step - step % observations.size());
      }
      draft.add(seen, actions.get(step % actions.size()));
    }
    return draft.finish(logs.end(), how);
  }
}
