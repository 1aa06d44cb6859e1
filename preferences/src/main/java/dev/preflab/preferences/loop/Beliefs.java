package dev.preflab.preferences.loop;

import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.model.RewardModel;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A published model, with the returns that its members give to clips, each computed once. */
public final class Beliefs {
  private final RewardModel model;
  private final Map<Clip, double[]> known = new HashMap<>();

  private final RewardModel reward;

  public Beliefs(RewardModel model) {
    this(model, model);
  }

  /** Takes the members that choose questions, and the reward that they stand for. */
  public Beliefs(RewardModel model, RewardModel reward) {
    this.model = model;
    this.reward = reward;
  }

  public RewardModel reward() {
    return reward;
  }

  public RewardModel model() {
    return model;
  }

  /** Returns each clip's return according to each member, as [clip][member]. Do not change it. */
  public synchronized double[][] returns(List<Clip> clips) {
    List<Clip> missing = clips.stream().filter(clip -> !known.containsKey(clip)).toList();
    if (!missing.isEmpty()) {
      double[][] returns = model.evaluator().memberReturns(missing);
      for (int i = 0; i < returns.length; i++) {
        known.put(missing.get(i), returns[i]);
      }
    }
    return clips.stream().map(known::get).toArray(double[][]::new);
  }
}
