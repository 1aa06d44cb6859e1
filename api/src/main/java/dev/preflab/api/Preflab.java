package dev.preflab.api;

import dev.preflab.rl.MatchedEnvironment;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.Sampling;
import dev.preflab.core.Seeds;
import dev.preflab.core.Settings;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Clips;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.preferences.loop.EpochSchedule;
import dev.preflab.preferences.loop.Learner;
import dev.preflab.preferences.loop.Recipe;
import dev.preflab.preferences.loop.Teacher;
import dev.preflab.preferences.loop.Trainer;
import dev.preflab.preferences.loop.TrainingSet;
import dev.preflab.preferences.methods.Method;
import dev.preflab.preferences.methods.Methods;
import dev.preflab.preferences.methods.StrategyPlugin;
import dev.preflab.preferences.model.RewardModel;
import dev.preflab.rl.Agent;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.Environment;
import dev.preflab.rl.Episode;
import dev.preflab.rl.EpisodeRecorder;
import dev.preflab.rl.Simulator;
import dev.preflab.rl.SimulatorBatch;
import dev.preflab.rl.ppo.Ppo;
import dev.preflab.rl.ppo.PpoSettings;
import dev.preflab.rl.ppo.RewardSource;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Learns rewards from comparisons, and trains policies on them. It never changes: each setter
 * returns a copy. The same seed gives the same result, with any number of threads.
 */
public final class Preflab {
  private final Method method;
  private final Map<String, String> keys;
  private final Function<List<Episode>, List<Clip>> cutter;

  private Preflab(
      Method method, Map<String, String> keys, Function<List<Episode>, List<Clip>> cutter) {
    this.method = method;
    this.keys = keys;
    this.cutter = cutter;
  }

  /**
   * Returns the command line's defaults: the method {@code robust}, the seed 0, and clips of 25
   * steps, or of the median episode's length if that is less.
   */
  public static Preflab withDefaults() {
    return new Preflab(
        Methods.named(Methods.DEFAULT),
        Map.of(),
        episodes -> Clips.cut(episodes, Clips.defaultLength(episodes)));
  }

  /** Uses a built-in method, such as {@code impec}. */
  public Preflab method(String name) {
    return new Preflab(Methods.named(name), keys, cutter);
  }

  /** Uses your own way of choosing questions. */
  public Preflab method(StrategyPlugin strategy) {
    return new Preflab(
        new Method(
            strategy.name(), strategy.description(), (_, settings) -> strategy.recipe(settings)),
        keys,
        cutter);
  }

  /** Sets the seed of every random draw. */
  public Preflab seed(long seed) {
    return set("seed", seed);
  }

  /** Shows a teacher clips of this many steps. Shorter episodes are never asked about. */
  public Preflab clipLength(int steps) {
    return new Preflab(method, keys, episodes -> Clips.cut(episodes, steps));
  }

  /** Shows a teacher whole episodes. */
  public Preflab wholeEpisodes() {
    return new Preflab(method, keys, Clips::whole);
  }

  /** Sets a key of the method or of PPO, such as {@code ppo.gamma}. An unknown one is an error. */
  public Preflab set(String key, Object value) {
    Map<String, String> more = new HashMap<>(keys);
    more.put(key, value.toString());
    return new Preflab(method, more, cutter);
  }

  /** Learns a reward from answers that you have, about clips of these episodes. */
  public Reward learn(Episodes episodes, List<Preference> answers) {
    Plan plan = plan();
    Dataset dataset = episodes.dataset();
    check(answers, dataset);
    List<Clip> pool =
        Sampling.atMost(
            Learner.MAX_CANDIDATES,
            Clips.like(answers, dataset.episodes()),
            plan.seeds().random("pool"));
    var data = new TrainingSet(dataset.spaces(), List.copyOf(answers), pool);
    Trainer trainer = plan.recipe().trainer().apply(plan.seeds().child("trainer"));
    return Reward.learned(plan.recipe().fitAll(trainer, data), dataset, data, plan.stored());
  }

  /** Learns a reward by asking a teacher {@code budget} questions, which the method chooses. */
  public Reward learn(Episodes episodes, Teacher teacher, int budget) {
    Plan plan = plan();
    Dataset dataset = episodes.dataset();
    List<Clip> clips = cutter.apply(dataset.episodes());
    var learner =
        new Learner(plan.recipe(), dataset.spaces(), clips, budget, plan.seeds().child("learner"));
    RewardModel model = EpochSchedule.run(learner, teacher, _ -> {});
    var data = new TrainingSet(dataset.spaces(), learner.answers(), learner.trainingSet().pool());
    return Reward.learned(model, dataset, data, plan.stored());
  }

  /** Records an untrained policy in your environment. Its rewards are not kept. */
  public Episodes record(Supplier<? extends Simulator> simulator, int episodes) {
    return record(simulator, new LearnedPolicy(ppo(simulator, plan()).policy()), episodes);
  }

  /** Records a policy, which explores as it did in training. */
  public Episodes record(
      Supplier<? extends Simulator> simulator, LearnedPolicy policy, int episodes) {
    require(episodes >= 1, "record at least 1 episode, not " + episodes);
    
    Seeds seeds = plan().seeds().child("recording");
    Agent agent = policy.sampling(seeds.random("actions"));
    return Episodes.copyOf(
        EpisodeRecorder.record(copies -> MatchedEnvironment.of(SimulatorBatch.of(simulator).open(copies), policy.spaces()), agent, episodes, seeds));
  }

  /**
   * Trains a policy with PPO on a learned reward, for at least this many steps. The rewards that
   * the environment returns are never used.
   */
  public LearnedPolicy train(Supplier<? extends Simulator> simulator, Reward reward, long steps) {
    require(steps >= 1, "steps must be at least 1");
    RewardSource rewards = RewardSource.of(reward.standardisedFor(simulator.get().spaces()));
    Ppo ppo = ppo(simulator, plan());
    while (ppo.steps() < steps) {
      ppo.iterate(rewards);
    }
    return new LearnedPolicy(ppo.policy());
  }

  private static Ppo ppo(Supplier<? extends Simulator> simulator, Plan plan) {
    Environment environment = SimulatorBatch.of(simulator).open(plan.ppo().envs());
    return new Ppo(plan.ppo(), environment, plan.seeds().child("policy"));
  }

  /** The keys, resolved. {@code stored} holds those that a saved reward keeps. */
  private record Plan(Recipe recipe, Seeds seeds, PpoSettings ppo, Map<String, Object> stored) {}

  private Plan plan() {
    var settings = new Settings(keys);
    Recipe recipe = method.recipe(settings);
    var seeds = new Seeds(settings.get("seed", 0L, "The seed of every random draw."));
    Map<String, Object> stored = settings.values();
    stored.put("method", method.name());
    PpoSettings ppo = settings.section("ppo", PpoSettings.STANDARD);
    settings.rejectUnknownKeys();
    return new Plan(recipe, seeds, ppo, stored);
  }

  private static void check(List<Preference> answers, Dataset dataset) {
    require(
        !answers.isEmpty() && answers.size() <= Recipe.MAX_BUDGET,
        "give from 1 to %d answers, not %d".formatted(Recipe.MAX_BUDGET, answers.size()));
    Set<Episode> known = new HashSet<>(dataset.episodes());
    for (Preference answer : answers) {
      require(
          known.contains(answer.first().episode()) && known.contains(answer.second().episode()),
          "an answer is about a clip that is not from these episodes");
      require(
          answer.target() >= 0 && answer.target() <= 1,
          "a target is a probability from 0 to 1, not " + answer.target());
    }
  }
}
