package dev.preflab.experiments.online;

import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.model.RewardModel;
import dev.preflab.preferences.model.RewardScale;
import dev.preflab.rl.ppo.RewardSource;
import java.util.List;
import java.util.stream.Stream;

/** The latest clips: what questions choose from, and what the reward is standardised on. */
record RecentClips(List<Clip> clips, int capacity) {
  static RecentClips none(OnlineSpec spec) {
    return new RecentClips(List.of(), spec.teach().pool());
  }

  RecentClips plus(List<Clip> newer) {
    List<Clip> all = Stream.concat(clips.stream(), newer.stream()).toList();
    return new RecentClips(
        List.copyOf(all.subList(Math.max(0, all.size() - capacity), all.size())), capacity);
  }

  /** Returns the model's reward with mean 0 and deviation 1 on these clips, for one thread. */
  RewardSource standardised(RewardModel model) {
    return RewardSource.of(RewardScale.of(model, clips).standardise(model.evaluator()));
  }
}
