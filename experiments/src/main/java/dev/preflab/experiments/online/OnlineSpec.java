package dev.preflab.experiments.online;

import static dev.preflab.core.BadInputException.require;
import static java.util.Objects.requireNonNull;

import dev.preflab.core.Names;
import dev.preflab.core.Settings;
import dev.preflab.experiments.catalogue.Catalogue;
import dev.preflab.experiments.policy.PolicySpec;
import dev.preflab.experiments.policy.TrainedPolicy;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.loop.Learner;
import dev.preflab.preferences.loop.Pacing;
import dev.preflab.preferences.loop.Recipe;
import dev.preflab.preferences.methods.Christiano;
import dev.preflab.preferences.methods.Methods;
import dev.preflab.preferences.teachers.TeacherPreset;
import dev.preflab.preferences.teachers.TeacherSettings;
import dev.preflab.python.gym.Description;
import dev.preflab.python.gym.Gym;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Environment;
import dev.preflab.rl.Spaces;
import dev.preflab.storage.arrays.Limits;
import dev.preflab.tasks.Problem;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that determines one online run.
 *
 * @param lesson null for the comparison that trains on the true reward
 * @param horizon the fixed length of a training episode
 */
public record OnlineSpec(
    PolicySpec policy,
    TeachSettings teach,
    String method,
    @Nullable Lesson lesson,
    Spaces spaces,
    int horizon) {

  /** The method that asks nothing, and trains in the same way on the true reward. */
  public static final String TRUE_REWARD = "true-reward";

  /** The paper's ablation that fits the true returns of the clips, in place of the answers. */
  public static final String REGRESSION = "regression";

  public static final String HUMAN = "human";

  /** The paper's entropy bonus. */
  private static final double LEAST_ENTROPY = 0.01;

  /** A small network settles on its choices before the first rounds have corrected the reward. */
  private static final double LEAST_ENTROPY_OF_CHOICES = 0.03;

  /** Without noise on its actions, a policy needs a slope that a rare event's threshold lacks. */
  private static final double MOST_TIES = 0.15;

  private static final int ATARI_FIRST_LABELS = 500;
  private static final int ATARI_KEPT_LABELS = 3000;
  private static final int LEAST_BUDGET = 8;
  private static final int LONGEST_USUAL_CLIP = 60;
  private static final int USUAL_HORIZON = 1000;
  private static final int MAX_HORIZON = 1_000_000;

  /**
   * The questions of a run.
   *
   * @param recipe the method, given the true returns that only {@link #REGRESSION} may read
   * @param teacher null for people
   */
  public record Lesson(
      Function<ToDoubleFunction<Clip>, Recipe> recipe,
      @Nullable TeacherSettings teacher,
      int budget) {}

  /** Reads and checks every key of a run. */
  public static OnlineSpec resolve(Settings settings, Catalogue catalogue) {
    boolean human = isHuman(settings);
    PolicySpec policy = PolicySpec.resolve(settings, catalogue::task);
    Description environment = describe(policy.problem());
    // The policy has to stay ready for a reward that changes. Unlike a Gaussian's noise, a choice
    // has no floor under its randomness; and beside training, people are slow.
    Spaces spaces = environment.spaces();
    boolean chooses = spaces.actions() instanceof ActionSpace.Discrete;
    double leastEntropy =
        chooses && !spaces.holdsImages() ? LEAST_ENTROPY_OF_CHOICES : LEAST_ENTROPY;
    if (policy.ppo().entropy() < leastEntropy && (human || chooses)) {
      settings.suggest("ppo.entropy", leastEntropy);
      policy = PolicySpec.resolve(settings, catalogue::task);
    }
    if (isAtari(policy.problem())) {
      settings.suggest("christiano.kept", ATARI_KEPT_LABELS);
    }
    if (chooses) {
      settings.suggest("robust.most-ties", MOST_TIES);
    }
    String method = settings.get("method", Methods.DEFAULT, "The method that learns the reward.");
    Function<ToDoubleFunction<Clip>, Recipe> recipe = recipe(method, settings, catalogue);
    require(
        !human || (recipe != null && !method.equals(REGRESSION)),
        method + " needs true rewards, so people cannot teach it");
    int budget = settings.get("budget", policy.problem().budget(), "Questions to ask.");
    require(
        budget >= LEAST_BUDGET && budget <= Recipe.MAX_BUDGET,
        "the budget must be from %d to %d, not %d"
            .formatted(LEAST_BUDGET, Recipe.MAX_BUDGET, budget));
    TeacherSettings teacher = human ? null : TeacherPreset.resolve(settings, TeacherPreset.ORACLE);

    int horizon = environment.timeLimit() > 0 ? environment.timeLimit() : USUAL_HORIZON;
    require(
        horizon <= MAX_HORIZON,
        "episodes of %d steps are above the limit of %d; lower gym.time-limit"
            .formatted(horizon, MAX_HORIZON));
    TeachSettings teach =
        settings.section(
            "teach", defaults(policy.problem(), environment.spaces(), horizon, budget, settings));
    require(
        teach.clipLength() <= horizon,
        "teach.clip-length must be at most the %d steps of an episode".formatted(horizon));
    double heldSteps =
        2.0 * (budget + teach.pool()) * teach.clipLength() + policy.ppo().stepsPerIteration();
    Limits.checkMemory(
        "keeping the clips of this budget and teach.pool",
        heldSteps * spaces.bytesPerObservation());
    return new OnlineSpec(
        policy,
        teach,
        method,
        recipe == null ? null : new Lesson(recipe, teacher, budget),
        environment.spaces(),
        horizon);
  }

  private static boolean isHuman(Settings settings) {
    String name = settings.get("teacher", "oracle", "Who answers.").toLowerCase(Locale.ROOT);
    List<String> known =
        Stream.concat(
                Stream.of(HUMAN),
                Stream.of(TeacherPreset.values()).map(preset -> Names.kebab(preset.name())))
            .toList();
    return Names.find("teacher", name, known, same -> same).equals(HUMAN);
  }

  private static @Nullable Function<ToDoubleFunction<Clip>, Recipe> recipe(
      String method, Settings settings, Catalogue catalogue) {
    if (method.equals(TRUE_REWARD)) {
      return null;
    }
    if (method.equals(REGRESSION)) {
      return Christiano.regression(method, settings);
    }
    Recipe recipe = catalogue.method(method).recipe(settings);
    return _ -> recipe;
  }

  private static Description describe(Problem problem) {
    if (problem.test() instanceof Gym gym) {
      return gym.describe();
    }
    try (Environment environment = problem.test().open(1)) {
      return new Description(environment.spaces(), environment.timeLimit(), 0, false);
    }
  }

  private static boolean isAtari(Problem problem) {
    return problem.test() instanceof Gym gym && gym.isAtari();
  }

  private static TeachSettings defaults(
      Problem problem, Spaces spaces, int horizon, int budget, Settings settings) {
    int clipLength =
        Math.min(horizon, problem.clipLength() > 0 ? problem.clipLength() : LONGEST_USUAL_CLIP);
    // A fit of the IMPEC paper's methods is a single epoch, and they say how many they need.
    int fits = settings.values().get("reward.epochs") instanceof Integer epochs ? epochs : 1;
    int episodes =
        problem.test() instanceof Gym
            ? (spaces.holdsImages() ? TrainedPolicy.SCREEN_EPISODES : 20)
            : 100;
    return isAtari(problem)
        ? new TeachSettings(
            clipLength,
            10,
            Math.min(0.25, (double) ATARI_FIRST_LABELS / budget),
            16,
            fits,
            0.1,
            512,
            episodes)
        : new TeachSettings(clipLength, 10, 0.25, 16, fits, 0.2, 512, episodes);
  }

  /** Says whether people answer the questions. */
  public boolean asksPeople() {
    return lesson != null && lesson.teacher() == null;
  }

  /** Says whether no reward so far may mean none at all. A game has a score, however rare. */
  boolean mayLackReward() {
    return policy.problem().test() instanceof Gym gym && !gym.isAtari();
  }

  public int budget() {
    return lesson == null ? 0 : lesson.budget();
  }

  /** Returns how many questions are about the untrained policy. */
  int firstQuestions() {
    int first = Math.max(2, (int) (teach.firstShare() * budget()));
    return first > budget() - 2 ? budget() : first;
  }

  /** Returns a learner whose random questions are those about the untrained policy. */
  Learner newLearner(List<Clip> pool, ClipOrigins origins) {
    Recipe own = requireNonNull(lesson).recipe().apply(origins::trueReturn);
    var pacing =
        new Pacing((double) firstQuestions() / budget(), 1, Math.max(1, own.pacing().fits() - 1));
    return new Learner(
        new Recipe(own.name(), pacing, own.strategy(), own.trainer()),
        spaces,
        pool,
        budget(),
        policy.seeds().child("learner"));
  }
}
