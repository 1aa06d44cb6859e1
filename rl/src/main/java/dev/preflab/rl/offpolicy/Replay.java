package dev.preflab.rl.offpolicy;

import static dev.preflab.core.BadInputException.require;
import static java.util.Objects.requireNonNull;

import dev.preflab.nn.Matrix;
import dev.preflab.nn.Scaling;
import dev.preflab.rl.Episode;
import dev.preflab.rl.RecordedEpisode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;

/** The latest episodes as they were played, each with what the current reward gives its steps. */
final class Replay {
  private static final int RECENT_STEPS = 30_000;

  /**
   * Rewards are scaled to this root mean square, which puts values near 10 at the usual discount.
   */
  private static final double TYPICAL_REWARD = 0.1;

  private record Rewarded(RecordedEpisode recorded, float[] rewards, double squares) {}

  private final SacSettings settings;
  private final ActionBox box;

  /** The episodes that have ended, oldest first, and then those in progress. */
  private final List<Rewarded> episodes = new ArrayList<>();

  private ReplayReward reward;
  private int ended;

  /** The number of steps before each episode, and then the total. */
  private int[] starts = {0};

  private double rewardFactor;

  Replay(SacSettings settings, ActionBox box, ReplayReward reward) {
    this.settings = settings;
    this.box = box;
    this.reward = reward;
  }

  /** Adds episodes that have ended, replaces those in progress, and forgets the oldest if full. */
  void add(List<RecordedEpisode> newlyEnded, List<RecordedEpisode> inProgress) {
    episodes.subList(ended, episodes.size()).clear();
    newlyEnded.forEach(episode -> episodes.add(rewarded(episode)));
    long steps = episodes.stream().mapToLong(episode -> episode.rewards().length).sum();
    int forgotten = 0;
    for (; steps > settings.replaySteps() && forgotten < episodes.size() - 1; forgotten++) {
      steps -= episodes.get(forgotten).rewards().length;
    }
    episodes.subList(0, forgotten).clear();
    ended = episodes.size();
    inProgress.forEach(episode -> episodes.add(rewarded(episode)));
    index();
  }

  void relabel(ReplayReward newReward) {
    reward = newReward;
    episodes.replaceAll(episode -> rewarded(episode.recorded()));
    index();
  }

  private Rewarded rewarded(RecordedEpisode recorded) {
    float[] rewards = reward.rewards(recorded);
    if (rewards.length != recorded.episode().length()) {
      throw new IllegalArgumentException(
          rewards.length + " rewards do not fit " + recorded.episode().length() + " steps");
    }
    double squares = 0;
    for (float each : rewards) {
      squares += (double) each * each;
    }
    require(Double.isFinite(squares), "a replayed step's reward is not a finite number");
    return new Rewarded(recorded, rewards, squares);
  }

  private void index() {
    starts = new int[episodes.size() + 1];
    double squares = 0;
    for (int i = 0; i < episodes.size(); i++) {
      starts[i + 1] = starts[i] + episodes.get(i).rewards().length;
      squares += episodes.get(i).squares();
    }
    // Not the deviation, which is 0 where every step earns the same.
    rewardFactor = squares > 0 ? TYPICAL_REWARD / Math.sqrt(squares / steps()) : 0;
  }

  int steps() {
    return starts[episodes.size()];
  }

  List<RecordedEpisode> endedEpisodes() {
    return episodes.subList(0, ended).stream().map(Rewarded::recorded).toList();
  }

  void sample(RandomGenerator random, Scaling scaling, Batch batch) {
    for (int row = 0; row < batch.size(); row++) {
      boolean recent = row < settings.recentShare() * batch.size();
      int step = random.nextInt(recent ? Math.max(0, steps() - RECENT_STEPS) : 0, steps());
      int found = Arrays.binarySearch(starts, step);
      int episode = found >= 0 ? found : -found - 2;
      copyStep(episodes.get(episode), step - starts[episode], batch, row);
    }
    Actor.prepare(scaling, batch.observations());
    Actor.prepare(scaling, batch.nextObservations());
  }

  private void copyStep(Rewarded rewarded, int step, Batch batch, int row) {
    RecordedEpisode recorded = rewarded.recorded();
    Episode episode = recorded.episode();
    Matrix actions = batch.actions();
    episode
        .observations()
        .copyRow(step, batch.observations().data(), batch.observations().offset(row));
    episode.actions().copyRow(step, actions.data(), actions.offset(row));
    for (int i = 0; i < box.width(); i++) {
      actions.set(row, i, box.toLearner(i, actions.get(row, i)));
    }
    int next = step + Math.min(settings.returnSteps(), episode.length() - step);
    double sum = 0;
    double discount = 1;
    for (int t = step; t < next; t++, discount *= settings.gamma()) {
      sum += discount * rewarded.rewards()[t];
    }
    batch.returns()[row] = (float) (sum * rewardFactor);
    Matrix after = batch.nextObservations();
    if (next < episode.length()) {
      episode.observations().copyRow(next, after.data(), after.offset(row));
    } else {
      after.setRow(row, requireNonNull(recorded.finalObservation()), 0);
    }
    batch.discounts()[row] =
        next == episode.length() && recorded.terminated() ? 0 : (float) discount;
  }
}
