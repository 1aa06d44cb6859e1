package dev.preflab.session.online;

import dev.preflab.core.Sampling;
import dev.preflab.core.Seeds;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.model.RewardModel;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * A few of the policy's clips from each part of a run, by which any reward can show its progress.
 */
final class Milestones {
  private static final int MOST = 24;
  private static final int CLIPS = 16;

  private final TreeMap<Long, List<Clip>> bySteps = new TreeMap<>();
  private long spacing = 1;

  void add(long steps, List<Clip> clips) {
    if (!clips.isEmpty() && (bySteps.isEmpty() || steps - bySteps.lastKey() >= spacing)) {
      bySteps.put(steps, Sampling.atMost(CLIPS, clips, new Seeds(steps).random()));
    }
    if (bySteps.size() > MOST) {
      List<Long> all = List.copyOf(bySteps.keySet());
      IntStream.range(0, all.size())
          .filter(i -> i % 2 == 1)
          .forEach(i -> bySteps.remove(all.get(i)));
      spacing = (bySteps.lastKey() - bySteps.firstKey()) / bySteps.size();
    }
  }

  Map<Long, Double> meanReturns(RewardModel model) {
    Map<Long, Double> means = new TreeMap<>();
    bySteps.forEach(
        (steps, clips) ->
            means.put(
                steps, DoubleStream.of(model.evaluator().returns(clips)).average().orElseThrow()));
    return means;
  }
}
