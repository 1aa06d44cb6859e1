package dev.preflab.rl.offpolicy;

import static dev.preflab.core.BadInputException.require;
import static java.util.Objects.requireNonNull;

import dev.preflab.core.Partner;
import dev.preflab.core.Seeds;
import dev.preflab.nn.Adam;
import dev.preflab.nn.Matrix;
import dev.preflab.nn.RunningMoments;
import dev.preflab.nn.Scaling;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Agent;
import dev.preflab.rl.Environment;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.rl.Spaces;
import dev.preflab.rl.StepReward;
import dev.preflab.rl.ppo.Iteration;
import dev.preflab.rl.ppo.Policy;
import dev.preflab.rl.ppo.PolicyLearner;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Trains a policy one iteration at a time. The caller owns the environment, and closes it. */
public final class Sac implements PolicyLearner {
  /** All that was learned between two iterations, but for the replayed episodes. */
  public record State(
      long steps,
      List<float[]> parameters,
      List<Adam.State> optimisers,
      RunningMoments.State observations) {}

  /** Playing and updating take turns in rounds, since each asks for its episodes' rewards anew. */
  private static final int STEPS_PER_ROUND = 200;

  private static final int MOST_UPDATES_AGAIN = 15_000;

  private final SacSettings settings;
  private final Spaces spaces;
  private final Seeds seeds;
  private final ActionBox box;
  private final Collector collector;
  private final Replay replay;
  private final Batch batch;
  private final Matrix inputs;
  private final RunningMoments observationMoments;
  private SacUpdate update;

  /**
   * Goes on from a saved state, if given.
   *
   * @param episodes to replay, oldest first, each with its final observation
   * @param inProgress those that the environment will be in after its reset: one for each copy that
   *     is not at a start
   */
  public Sac(
      SacSettings settings,
      Environment environment,
      Seeds seeds,
      @Nullable State saved,
      List<RecordedEpisode> episodes,
      List<RecordedEpisode> inProgress) {
    spaces = environment.spaces();
    require(suits(spaces), "the soft actor-critic needs continuous actions, and no images");
    require(environment.copies() == settings.envs(), "the environment must have sac.envs copies");
    this.settings = settings;
    this.seeds = seeds;
    int size = spaces.observationSize();
    long steps = saved == null ? 0 : saved.steps();
    box = ActionBox.of((ActionSpace.Continuous) spaces.actions());
    update = newNetworks(steps);
    if (saved != null) {
      update.restore(saved.parameters(), saved.optimisers());
    }
    observationMoments =
        saved == null ? new RunningMoments(size) : new RunningMoments(saved.observations());
    batch = new Batch(settings.batchSize(), size, box.width());
    inputs = new Matrix(settings.envs(), size);
    replay = new Replay(settings, box, ReplayReward.TRUE);
    replay.add(episodes, inProgress);
    collector =
        new Collector(environment, seeds.child("environment").child(steps), steps, inProgress);
  }

  /** Says whether observations are vectors, and every value of an action is an amount. */
  public static boolean suits(Spaces spaces) {
    return !spaces.holdsImages()
        && spaces.actions() instanceof ActionSpace.Continuous actions
        && actions.dimensions().stream().allMatch(ActionSpace.Dimension.AMOUNT::equals);
  }

  private SacUpdate newNetworks(long steps) {
    return new SacUpdate(
        settings,
        spaces.observationSize(),
        box.width(),
        seeds.child("weights").child(steps).random());
  }

  /** Takes an iteration's steps, with the updates that are due for them. */
  @Override
  public Iteration iterate() {
    Seeds own = seeds.child(steps());
    RandomGenerator forActions = own.random("actions");
    RandomGenerator forUpdates = own.random("updates");
    var totals = new SacUpdate.Totals();
    List<RecordedEpisode> ended = new ArrayList<>();
    for (long end = steps() + settings.stepsPerIteration(); steps() < end; ) {
      long start = steps();
      int replayed = ended.size();
      Agent explorer = explorer(observationMoments.scaling(), forActions);
      while (steps() < Math.min(end, start + STEPS_PER_ROUND)) {
        collector.step(explorer, ended);
      }
      replay.add(ended.subList(replayed, ended.size()), collector.inProgress());
      train(updatesDue(steps()) - updatesDue(start), forUpdates, totals);
    }
    OptionalDouble mean = ended.stream().mapToDouble(RecordedEpisode::trueReturn).average();
    return new Iteration(
        steps(),
        mean.isPresent() ? mean.getAsDouble() : null,
        Double.NaN,
        totals.valueLoss / totals.criticUpdates,
        totals.entropy / totals.actorUpdates,
        Double.NaN,
        Double.NaN,
        Double.NaN);
  }

  /** Returns the agent that plays a round, and notes what it sees. */
  private Agent explorer(Scaling scaling, RandomGenerator random) {
    return (observations, actions) -> {
      for (int copy = 0; copy < inputs.rows(); copy++) {
        observationMoments.add(observations, copy * inputs.columns());
      }
      inputs.setAll(observations);
      Actor.prepare(scaling, inputs);
      Matrix drawn = update.actor().sample(inputs, random);
      for (int at = 0; at < actions.length; at++) {
        int i = at % box.width();
        float action =
            steps() < settings.randomSteps()
                ? random.nextFloat(-1, 1)
                : drawn.get(at / box.width(), i);
        actions[at] = box.toEnvironment(i, action);
      }
    };
  }

  /** The updates for the random steps are made up at their end. */
  private long updatesDue(long steps) {
    return steps < settings.randomSteps() ? 0 : (long) (steps * settings.updatesPerStep());
  }

  private void train(long updates, RandomGenerator random, SacUpdate.Totals totals) {
    Scaling scaling = observationMoments.scaling();
    try (Partner partner = Partner.recruit()) {
      for (long i = 0; i < updates && replay.steps() > 0; i++) {
        replay.sample(random, scaling, batch);
        update.run(batch, random, partner, totals);
      }
    }
  }

  @Override
  public void learnFrom(StepReward reward) {
    replay.relabel(
        recorded -> {
          float[] paid = reward.rewards(recorded.episode());
          float[] own = requireNonNull(recorded.rewards());
          for (int t = 0; t < paid.length && reward.shareOfOwn() != 0; t++) {
            paid[t] += (float) (reward.shareOfOwn() * own[t]);
          }
          return paid;
        });
  }

  @Override
  public void slowTo(double share) {
    update.optimisers().forEach(adam -> adam.slowTo(share));
  }

  @Override
  public boolean replays() {
    return true;
  }

  @Override
  public void startAgain() {
    update = newNetworks(steps());
    train(
        Math.min(MOST_UPDATES_AGAIN, updatesDue(steps())),
        seeds.child(steps()).random("restart"),
        new SacUpdate.Totals());
  }

  @Override
  public long steps() {
    return collector.steps();
  }

  /** Returns the replayed episodes that have ended, oldest first. */
  public List<RecordedEpisode> episodes() {
    return replay.endedEpisodes();
  }

  /** Returns the episodes that the copies are playing. */
  public List<RecordedEpisode> episodesInProgress() {
    return collector.inProgress();
  }

  /**
   * Returns the average of the latest actors, which is steadier than the last. When it samples, its
   * noise is the normal one that has the target entropy.
   */
  @Override
  public Policy policy() {
    float[] logDeviation = new float[box.width()];
    Arrays.fill(
        logDeviation, (float) (settings.targetEntropy() - Math.log(2 * Math.PI * Math.E) / 2));
    return new Policy(
        spaces,
        observationMoments.scaling(),
        update.averageActor().mostLikely(),
        logDeviation,
        box.scale());
  }

  public State state() {
    return new State(
        steps(),
        update.parameters().stream().map(parameter -> parameter.values().toArray()).toList(),
        update.optimisers().stream().map(Adam::state).toList(),
        observationMoments.state());
  }

  SacUpdate update() {
    return update;
  }
}
