package dev.preflab.session.offline;

import dev.preflab.core.Progress;
import dev.preflab.core.Seeds;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Clips;
import dev.preflab.preferences.model.RewardModel;
import dev.preflab.preferences.teachers.SimulatedTeacher;
import dev.preflab.rl.Dataset;
import dev.preflab.session.Session;
import dev.preflab.session.policy.TrainedPolicy;
import dev.preflab.session.reward.LearnedReward;
import dev.preflab.session.source.DatasetClips;
import dev.preflab.tasks.Problem;
import dev.preflab.tasks.grid.Planner;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A finished offline run.
 *
 * @param fits the model after each fit, with the number of questions asked by then
 */
public record OfflineRun(
    RunScores scores,
    Session session,
    SimulatedTeacher teacher,
    LearnedReward reward,
    List<Fit> fits,
    @Nullable TrainedPolicy policy) {
  /** One published model. */
  public record Fit(int questions, RewardModel model) {}

  /** Asks the questions, learns the reward, and scores it. */
  public static OfflineRun execute(RunSpec spec, Dataset dataset, Progress progress) {
    Problem problem = spec.policy().problem();
    Seeds seeds = spec.policy().seeds();
    List<Clip> clips =
        problem.clipLength() == 0
            ? Clips.whole(dataset.episodes())
            : Clips.cut(dataset.episodes(), problem.clipLength());

    boolean probes = problem.kind() == Problem.Kind.GRID && spec.probes();
    var logged = new LoggedSteps(dataset);
    var teacher = new SimulatedTeacher(spec.teacher(), logged::rewards, seeds.child("teacher"));
    teacher.see(clips);
    List<Fit> fits = new ArrayList<>();
    Session session =
        OfflineLearning.learn(
            spec.recipe(),
            new DatasetClips(spec.policy().task(), dataset, clips).probing(probes, logged::cover),
            teacher,
            spec.budget(),
            seeds,
            progress,
            fitted -> fits.add(new Fit(fitted.log().asked(), fitted.model().orElseThrow())));
    LearnedReward reward = session.finalReward();
    RewardModel model = reward.model();

    Planner planner = problem.grid() == null ? null : new Planner(problem.grid());
    Planner.Score planned =
        planner == null ? null : planner.score(() -> problem.onStates(model.evaluator()));
    TrainedPolicy policy =
        spec.trainsPolicy()
            ? TrainedPolicy.train(
                spec.policy(), reward.scale().standardise(model.evaluator()), progress)
            : null;
    Double plannedLava = planned == null ? null : planned.lavaSteps();
    var scores =
        new RunScores(
            spec.policy().task(),
            spec.recipe().name(),
            spec.policy().seed(),
            session.log().asked(),
            session.trainingSet().comparisons().size(),
            teacher.countWrong(reward.data().comparisons()),
            planner == null ? null : planner.optimal().trueReturn(),
            planned == null ? null : planned.trueReturn(),
            policy == null ? null : policy.meanReturn(),
            planner == null || policy == null
                ? plannedLava
                : Double.valueOf(Planner.lavaSteps(policy.evaluation())),
            plannedLava);
    return new OfflineRun(scores, session, teacher, reward, fits, policy);
  }
}
