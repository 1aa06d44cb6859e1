package dev.preflab.experiments.offline;

import dev.preflab.core.Progress;
import dev.preflab.core.Seeds;
import dev.preflab.experiments.folder.LearnedReward;
import dev.preflab.experiments.policy.TrainedPolicy;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Clips;
import dev.preflab.preferences.loop.EpochSchedule;
import dev.preflab.preferences.loop.Learner;
import dev.preflab.preferences.model.RewardModel;
import dev.preflab.preferences.teachers.SimulatedTeacher;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.ppo.RewardSource;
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
    Learner learner,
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
    var learner =
        new Learner(spec.recipe(), dataset.spaces(), clips, spec.budget(), seeds.child("learner"));
    SimulatedTeacher teacher =
        SimulatedTeacher.of(spec.teacher(), dataset, clips, seeds.child("teacher"));
    List<Fit> fits = new ArrayList<>();
    RewardModel model =
        EpochSchedule.run(
            learner,
            teacher,
            fitted -> {
              fits.add(new Fit(learner.asked(), fitted));
              progress.report("Reward", fits.size(), spec.recipe().pacing().fits());
            });
    LearnedReward reward = LearnedReward.of(spec.policy().task(), learner, dataset);

    Planner planner = problem.grid() == null ? null : new Planner(problem.grid());
    Planner.Score planned =
        planner == null ? null : planner.score(() -> problem.onStates(model.evaluator()));
    TrainedPolicy policy =
        spec.trainsPolicy()
            ? TrainedPolicy.train(
                spec.policy(),
                RewardSource.of(reward.scale().standardise(model.evaluator())),
                progress)
            : null;
    Double plannedLava = planned == null ? null : planned.lavaSteps();
    var scores =
        new RunScores(
            spec.policy().task(),
            spec.recipe().name(),
            spec.policy().seed(),
            learner.asked(),
            learner.trainingSet().preferences().size(),
            teacher.wrongAnswers(),
            planner == null ? null : planner.optimal().trueReturn(),
            planned == null ? null : planned.trueReturn(),
            policy == null ? null : policy.meanReturn(),
            planner == null || policy == null
                ? plannedLava
                : Double.valueOf(Planner.lavaSteps(policy.evaluation())),
            plannedLava);
    return new OfflineRun(scores, learner, reward, fits, policy);
  }
}
