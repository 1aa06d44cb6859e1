package dev.preflab.experiments.learn;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.Progress;
import dev.preflab.core.Sampling;
import dev.preflab.experiments.folder.LearnedReward;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Clips;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.preferences.loop.EpochSchedule;
import dev.preflab.preferences.loop.Learner;
import dev.preflab.preferences.loop.Recipe;
import dev.preflab.preferences.loop.Teacher;
import dev.preflab.preferences.loop.Trainer;
import dev.preflab.preferences.loop.TrainingSet;
import dev.preflab.preferences.model.RewardModel;
import dev.preflab.preferences.teachers.SimulatedTeacher;
import dev.preflab.rl.Dataset;
import dev.preflab.storage.datasets.LabelCsv;
import dev.preflab.storage.datasets.LoadedData;
import java.util.List;

/** One way to get answers and train on them. Making one checks the input; nothing is written. */
sealed interface Lesson {
  /**
   * What came of it.
   *
   * @param skipped answers that teach nothing
   */
  record Outcome(LearnedReward reward, int skipped, long pairsTrained) {}

  /** Returns the most labels that it can give. */
  int mostLabels();

  Outcome teach(Progress progress);

  static Lesson of(LearnSpec spec, LoadedData data) {
    Dataset dataset = data.dataset();
    if (spec.teacher() != null) {
      List<Clip> clips = spec.clipLength().cut(dataset.episodes());
      return new Simulated(
          spec,
          dataset,
          clips,
          SimulatedTeacher.of(spec.teacher(), dataset, clips, spec.seeds().child("teacher")));
    }
    if (spec.labels() == null) {
      require(
          !data.preferences().isEmpty(),
          spec.dataName()
              + " holds no answers; give --labels FILE"
              + (dataset.hasRewards()
                  ? ", or --teacher oracle to simulate them from its rewards"
                  : ", or collect them with 'preflab label'"));
      return new Stored(spec, dataset, data.preferences(), 0);
    }
    List<LabelCsv.Answer> answers = LabelCsv.read(spec.labels(), dataset);
    List<Preference> preferences =
        answers.stream().flatMap(answer -> answer.preference().stream()).toList();
    require(
        !preferences.isEmpty(),
        spec.labels() + ": it holds no answers" + (answers.isEmpty() ? "" : " but skips"));
    return new Stored(spec, dataset, preferences, answers.size() - preferences.size());
  }

  /** Answers that exist already, in a pair file or a label CSV. */
  record Stored(LearnSpec spec, Dataset dataset, List<Preference> preferences, int skipped)
      implements Lesson {
    public Stored {
      require(
          preferences.size() <= Recipe.MAX_BUDGET,
          preferences.size() + " labels are above the limit of " + Recipe.MAX_BUDGET);
    }

    @Override
    public int mostLabels() {
      return preferences.size();
    }

    @Override
    public Outcome teach(Progress progress) {
      List<Clip> pool =
          Sampling.atMost(
              Learner.MAX_CANDIDATES,
              Clips.like(preferences, dataset.episodes()),
              spec.seeds().random("pool"));
      Trainer trainer = spec.recipe().trainer().apply(spec.seeds().child("trainer"));
      RewardModel model =
          spec.recipe()
              .fitAll(trainer, new TrainingSet(dataset.spaces(), preferences, pool), progress);
      return new Outcome(
          new LearnedReward(spec.dataName(), model, dataset, preferences, pool),
          skipped,
          trainer.pairsTrained());
    }
  }

  /** Questions chosen by the method, and answered from the file's true rewards. */
  record Simulated(LearnSpec spec, Dataset dataset, List<Clip> clips, Teacher teacher)
      implements Lesson {
    @Override
    public int mostLabels() {
      return spec.budget();
    }

    @Override
    public Outcome teach(Progress progress) {
      var learner =
          new Learner(
              spec.recipe(), dataset.spaces(), clips, spec.budget(), spec.seeds().child("learner"));
      int[] fits = {0};
      EpochSchedule.run(
          learner,
          teacher,
          _ -> progress.report("Reward", ++fits[0], spec.recipe().pacing().fits()));
      return new Outcome(
          LearnedReward.of(spec.dataName(), learner, dataset),
          learner.asked() - learner.answers().size(),
          learner.pairsTrained());
    }
  }
}
