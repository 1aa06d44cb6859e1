package dev.preflab.session.online;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.Names;
import dev.preflab.core.Settings;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.loop.Recipe;
import dev.preflab.preferences.methods.Christiano;
import dev.preflab.preferences.methods.Methods;
import dev.preflab.preferences.teachers.TeacherPreset;
import dev.preflab.preferences.teachers.TeacherSettings;
import dev.preflab.preferences.training.EnsembleSettings;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Description;
import dev.preflab.rl.Spaces;
import dev.preflab.session.Schedule;
import dev.preflab.session.catalogue.Catalogue;
import dev.preflab.session.policy.PolicySpec;
import dev.preflab.session.policy.TaskDefaults;
import dev.preflab.session.reward.EarlierAnswers;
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
 * @param recipe the method, given the true returns that only {@link #REGRESSION} may read
 * @param teacher null for people
 * @param budget 0 for the comparison that trains on the true reward
 * @param horizon the environment's time limit
 */
public record OnlineSpec(
    PolicySpec policy,
    TeachSettings teach,
    String method,
    Function<ToDoubleFunction<Clip>, Recipe> recipe,
    @Nullable TeacherSettings teacher,
    int budget,
    int horizon,
    EarlierAnswers earlier) {

  /** The method that asks nothing, and trains in the same way on the true reward. */
  public static final String TRUE_REWARD = "true-reward";

  /** The paper's ablation that fits the true returns of the clips, in place of the answers. */
  public static final String REGRESSION = "regression";

  public static final String HUMAN = "human";

  /** The paper's entropy bonus. */
  private static final double LEAST_ENTROPY = 0.01;

  /** A small network settles on its choices before the first rounds have corrected the reward. */
  private static final double LEAST_ENTROPY_OF_CHOICES = 0.03;

  private static final int ATARI_FIRST_LABELS = 500;

  private static final int LEAST_BUDGET = 8;
  private static final int LONGEST_USUAL_CLIP = 60;
  private static final int USUAL_HORIZON = 1000;
  private static final int MAX_HORIZON = 1_000_000;

  /** Reads and checks every key of a run. */
  public static OnlineSpec resolve(Settings settings, Catalogue catalogue) {
    boolean human = isHuman(settings);
    PolicySpec policy = PolicySpec.withAnyLearner(settings, catalogue::task);
    Description environment = policy.problem().test().describe();
    // The policy has to stay ready for a reward that changes. Unlike a Gaussian's noise, a choice
    // has no floor under its randomness; and beside training, people are slow.
    Spaces spaces = environment.spaces();
    boolean chooses = spaces.actions() instanceof ActionSpace.Discrete;
    double leastEntropy =
        chooses && !spaces.holdsImages() ? LEAST_ENTROPY_OF_CHOICES : LEAST_ENTROPY;
    if (policy.sac() == null && policy.ppo().entropy() < leastEntropy && (human || chooses)) {
      settings.prefer(TaskDefaults.of(policy.problem()).ppo().withEntropy(leastEntropy));
      policy = PolicySpec.withAnyLearner(settings, catalogue::task);
    }
    if (isAtari(policy.problem())) {
      settings.prefer(EnsembleSettings.ATARI);
    }

    String method = Catalogue.methodName(settings);
    Function<ToDoubleFunction<Clip>, Recipe> recipe = recipe(method, settings, catalogue);
    require(
        !human || !List.of(TRUE_REWARD, REGRESSION).contains(method),
        method + " needs true rewards, so people cannot teach it");
    int budget = budget(settings, TaskDefaults.of(policy.problem()).teachingBudget());
    TeacherSettings teacher = human ? null : TeacherPreset.resolve(settings, TeacherPreset.ORACLE);

    int horizon = environment.timeLimit() > 0 ? environment.timeLimit() : USUAL_HORIZON;
    require(
        horizon <= MAX_HORIZON,
        "episodes of %d steps are above the limit of %d; lower gym.time-limit"
            .formatted(horizon, MAX_HORIZON));
    var earlier = EarlierAnswers.of(settings);
    require(
        earlier.source().isEmpty() || !List.of(TRUE_REWARD, REGRESSION).contains(method),
        method + " takes no answers, so it cannot go with --from");
    int clipLength =
        earlier.source().isEmpty() || settings.isSet("teach.clip-length")
            ? policy.problem().clipLength()
            : earlier.areWhole() ? horizon : earlier.clipLength();
    TeachSettings teach =
        settings.section(
            "teach",
            defaults(
                policy.problem(),
                Math.min(horizon, clipLength > 0 ? clipLength : LONGEST_USUAL_CLIP),
                budget,
                settings));
    require(
        teach.clipLength() <= horizon,
        "teach.clip-length must be at most the %d steps of an episode".formatted(horizon));
    double heldSteps =
        2.0 * (budget + teach.pool()) * teach.clipLength()
            + (policy.sac() == null
                ? policy.stepsPerIteration()
                : Math.min(policy.steps(), policy.sac().replaySteps()));
    Limits.checkMemory(
        "keeping the clips of this budget and teach.pool",
        heldSteps * spaces.bytesPerObservation());
    return new OnlineSpec(
        policy,
        teach,
        method,
        recipe,
        teacher,
        method.equals(TRUE_REWARD) ? 0 : budget,
        horizon,
        earlier);
  }

  static int budget(Settings settings, int standard) {
    int budget = settings.get("budget", standard, "Questions to ask.");
    require(
        budget >= LEAST_BUDGET && budget <= Recipe.MAX_BUDGET,
        "the budget must be from %d to %d, not %d"
            .formatted(LEAST_BUDGET, Recipe.MAX_BUDGET, budget));
    return budget;
  }

  static boolean isHuman(Settings settings) {
    String name = settings.get("teacher", "oracle", "Who answers.").toLowerCase(Locale.ROOT);
    List<String> known =
        Stream.concat(
                Stream.of(HUMAN),
                Stream.of(TeacherPreset.values()).map(preset -> Names.kebab(preset.name())))
            .toList();
    return Names.find("teacher", name, known, same -> same).equals(HUMAN);
  }

  private static Function<ToDoubleFunction<Clip>, Recipe> recipe(
      String method, Settings settings, Catalogue catalogue) {
    if (method.equals(TRUE_REWARD)) {
      // With a budget of 0, it is never asked or fitted.
      return _ -> Methods.named(Methods.DEFAULT).recipe(Settings.defaults());
    }
    if (method.equals(REGRESSION)) {
      return Christiano.regression(method, settings);
    }
    Recipe recipe = catalogue.method(method).recipe(settings);
    return _ -> recipe;
  }

  private static boolean isAtari(Problem problem) {
    return problem.kind() == Problem.Kind.ATARI;
  }

  private static TeachSettings defaults(
      Problem problem, int clipLength, int budget, Settings settings) {
    double first =
        isAtari(problem)
            ? Math.min(0.25, (double) ATARI_FIRST_LABELS / budget)
            : problem.spaces().holdsImages() ? 0.25 : 0.15;
    return TeachSettings.standard(
        clipLength,
        first,
        isAtari(problem) ? 0.1 : 0.2,
        TaskDefaults.of(problem).teachingEpisodes(),
        settings);
  }

  /** Says whether people answer the questions. */
  public boolean asksPeople() {
    return teacher == null;
  }

  /** Returns how many questions are about the untrained policy. */
  int firstQuestions() {
    return earlier.source().isEmpty() ? teach.firstQuestions(budget) : 0;
  }

  Recipe recipe(ClipOrigins origins) {
    return recipe.apply(origins::trueReturn);
  }

  /** Spreads the questions that are left over the steps that are left. */
  Schedule schedule(long stepsDone, int asked) {
    return teach.schedule(stepsDone, policy.steps(), asked, budget);
  }
}
