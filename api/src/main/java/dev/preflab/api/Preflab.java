package dev.preflab.api;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.Seeds;
import dev.preflab.core.Settings;
import dev.preflab.labelling.server.Address;
import dev.preflab.preferences.clips.Feedback;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.preferences.loop.Recipe;
import dev.preflab.preferences.loop.Teacher;
import dev.preflab.preferences.methods.Method;
import dev.preflab.preferences.methods.Methods;
import dev.preflab.preferences.methods.StrategyPlugin;
import dev.preflab.preferences.robust.Cut;
import dev.preflab.preferences.teachers.SimulatedTeacher;
import dev.preflab.preferences.teachers.TeacherPreset;
import dev.preflab.preferences.teachers.TeacherSettings;
import dev.preflab.python.child.Interpreter;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.Environment;
import dev.preflab.rl.Episode;
import dev.preflab.rl.EpisodeRecorder;
import dev.preflab.rl.MatchedEnvironment;
import dev.preflab.rl.Simulator;
import dev.preflab.rl.SimulatorBatch;
import dev.preflab.rl.offpolicy.SacSettings;
import dev.preflab.rl.ppo.PpoSettings;
import dev.preflab.session.Session;
import dev.preflab.session.catalogue.Catalogue;
import dev.preflab.session.folder.DataPaths;
import dev.preflab.session.folder.SettingsFile;
import dev.preflab.session.offline.ClipLength;
import dev.preflab.session.offline.OfflineLearning;
import dev.preflab.session.policy.PolicySpec;
import dev.preflab.session.policy.TrainedPolicy;
import dev.preflab.session.reward.EarlierAnswers;
import dev.preflab.session.reward.LearnedReward;
import dev.preflab.session.reward.SavedAudit;
import dev.preflab.session.source.DatasetClips;
import dev.preflab.storage.Json;
import dev.preflab.storage.datasets.ColumnChoice;
import dev.preflab.storage.datasets.LabelCsv;
import dev.preflab.storage.datasets.LoadedData;
import dev.preflab.tasks.Problem;
import dev.preflab.tasks.Task;
import dev.preflab.video.VideoSettings;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Does every job of preflab; the commands are calls on it. It never changes: each setter returns a
 * copy. The same seed gives the same result, with any number of threads. Wherever a folder may be
 * null, one under {@code ./runs} takes its place.
 */
public final class Preflab {
  public static final String DEFAULT_METHOD = Methods.DEFAULT;
  public static final int DEFAULT_PORT = Address.DEFAULT_PORT;

  private static final String OWN_TASK = "simulator";

  private final Setup setup;

  private Preflab(Setup setup) {
    this.setup = setup;
  }

  /**
   * Returns the command line's defaults: the method {@code robust}, the seed 0, and clips of 25
   * steps, or of the median episode's length if that is less.
   */
  public static Preflab withDefaults() {
    return new Preflab(Setup.DEFAULTS);
  }

  /** Chooses the interpreter of {@code gym:} tasks and {@code py:} methods, for this program. */
  public static void usePython(String executable) {
    System.setProperty(Interpreter.PROPERTY, executable);
  }

  /** Returns any result of this library as the JSON that {@code --json} prints. */
  public static String json(Object result) {
    return Json.MAPPER.writeValueAsString(result);
  }

  /** Returns the value of a key that names these files, such as {@code labels}. */
  public static String paths(List<Path> paths) {
    return DataPaths.setting(paths);
  }

  /** Sets a key, such as {@code budget} or {@code ppo.gamma}. An unknown one fails the job. */
  public Preflab set(String key, Object value) {
    return new Preflab(setup.with(key, value.toString()));
  }

  /** Takes the keys of a JSON file, such as a run's settings.json. Those that are set beat them. */
  public Preflab config(Path file) {
    return new Preflab(
        new Setup(
            SettingsFile.read(file),
            setup.given(),
            setup.tasks(),
            setup.methods(),
            setup.address(),
            setup.observer()));
  }

  /** Uses a method such as {@code impec}, or {@code py:FILE.py:NAME}. */
  public Preflab method(String name) {
    Method _ = setup.catalogue(setup.settings()).method(name);
    return set("method", name);
  }

  /** Uses your own way of choosing questions. */
  public Preflab method(StrategyPlugin strategy) {
    var own =
        new Method(
            strategy.name(), strategy.description(), (_, settings) -> strategy.recipe(settings));
    return new Preflab(
            new Setup(
                setup.config(),
                setup.given(),
                setup.tasks(),
                List.of(own),
                setup.address(),
                setup.observer()))
        .method(own.name());
  }

  /** Uses a built-in task, or one such as {@code gym:Hopper-v5}. */
  public Preflab task(String name) {
    return set("task", name);
  }

  /** Uses your own environment as the task. */
  public Preflab task(Supplier<? extends Simulator> simulator) {
    var own =
        new Task(
            OWN_TASK, "A caller's own.", _ -> Problem.of(SimulatorBatch.of(simulator), 200_000, 0));
    return new Preflab(
            new Setup(
                setup.config(),
                setup.given(),
                List.of(own),
                setup.methods(),
                setup.address(),
                setup.observer()))
        .task(OWN_TASK);
  }

  /** Names the files of episodes for {@link #learn(Path)} and {@link #label(Path)}. */
  public Preflab data(List<Path> paths) {
    return set(DataPaths.KEY, DataPaths.setting(paths));
  }

  /** Sets the seed of every random draw. */
  public Preflab seed(long seed) {
    return set("seed", seed);
  }

  /** Shows a teacher clips of this many steps. Shorter episodes are never asked about. */
  public Preflab clipLength(int steps) {
    return set(ClipLength.KEY, steps);
  }

  /** Shows a teacher whole episodes. */
  public Preflab wholeEpisodes() {
    return set(ClipLength.KEY, "episode");
  }

  /**
   * Says where pages listen. The default is {@link #DEFAULT_PORT}, on this machine only.
   *
   * @param port 0 picks a free one
   * @param otherNames further names by which raters reach this machine, such as a proxy's
   */
  public Preflab listenOn(String host, int port, List<String> otherNames) {
    return new Preflab(
        new Setup(
            setup.config(),
            setup.given(),
            setup.tasks(),
            setup.methods(),
            new Address(host, port, otherNames),
            setup.observer()));
  }

  /** Tells this observer of progress, notices and pages. */
  public Preflab observer(Observer observer) {
    return new Preflab(
        new Setup(
            setup.config(),
            setup.given(),
            setup.tasks(),
            setup.methods(),
            setup.address(),
            observer));
  }

  /** Reads files or folders of any kind as one dataset, with the columns that the keys choose. */
  public Episodes read(Path... paths) {
    Settings settings = setup.settings();
    LoadedData data =
        DataInput.read(
            List.of(paths),
            ColumnChoice.from(settings),
            VideoSettings.from(settings),
            EarlierAnswers.of(settings).video(null),
            setup);
    data.notes().forEach(setup::note);
    return Episodes.of(data, new DataPaths(List.of(paths)).name(), setup::note);
  }

  /** Says what files or folders hold. */
  public Inspection inspect(List<Path> paths) {
    Settings settings = setup.settings();
    ColumnChoice columns = ColumnChoice.from(settings);
    settings.rejectUnknownKeys();
    return Inspection.of(paths, columns);
  }

  /**
   * Learns a reward as the command {@code learn} does: from the keys {@code labels}, {@code
   * demonstrations} and {@code teacher}, or else from a pair file's answers.
   */
  public Reward learn(Episodes episodes) {
    Plan plan = plan();
    return plan.reward(session(plan, episodes));
  }

  /** The same, audited at once as by the command, which spares the audit a search. */
  Reward learnAndAudit(Episodes episodes) {
    Plan plan = plan();
    LearnedReward learned = session(plan, episodes).finalReward();
    var stored = learned.stored(plan.stored);
    return new Reward(stored, null)
        .with(
            SavedAudit.begin(stored.evidence(), plan.stored)
                .finish(stored.saved(), learned.found(), setup.progress())
                .with(episodes.glimpses(stored.saved(), VideoSettings.from(setup.settings()))));
  }

  private Session session(Plan plan, Episodes episodes) {
    Settings settings = setup.settings();
    boolean simulated = settings.isSet("teacher");
    LabelCsv.Contents given =
        GivenFeedback.from(settings)
            .read(
                episodes.dataset(),
                episodes.source()::video,
                simulated ? List.of() : episodes.answers(),
                setup::note);
    if (!simulated) {
      require(
          !given.feedback().isEmpty(),
          "there is nothing to learn from; give labels, demonstrations or a teacher");
      return OfflineLearning.learn(
          plan.recipe,
          episodes.source(),
          given.feedback(),
          given.reasons(),
          plan.seeds,
          setup.progress());
    }
    DatasetClips source = episodes.source(plan.clips);
    Teacher teacher =
        SimulatedTeacher.of(
            TeacherPreset.resolve(settings, TeacherPreset.PAPER),
            source.dataset(),
            source.clips(),
            plan.seeds.child("teacher"));
    return OfflineLearning.learn(
        plan.cut.aim(plan.recipe, source.clips().size()),
        source,
        given.feedback(),
        teacher,
        settings.get("budget", LearnSpec.DEFAULT_BUDGET, ""),
        plan.seeds,
        setup.progress(),
        _ -> {});
  }

  Setup setup() {
    return setup;
  }

  /** Learns a reward from answers that you have, about clips of these episodes. */
  public Reward learn(Episodes episodes, List<? extends Feedback> answers) {
    Plan plan = plan();
    Dataset dataset = episodes.dataset();
    Set<Episode> known = new HashSet<>(dataset.episodes());
    for (Feedback answer : answers) {
      require(
          answer.clips().stream()
              .allMatch(clip -> known.contains(clip.episode()) || clip.isMadeUp()),
          "an answer is about a clip that is not from these episodes");
      switch (answer) {
        case Preference pair ->
            require(
                pair.target() >= 0 && pair.target() <= 1,
                "a target is a probability from 0 to 1, not " + pair.target());
        case Feedback.Rating rating ->
            require(
                Double.isFinite(rating.value()),
                "a rating is a finite number, not " + rating.value());
        case Feedback.Ranking ranking ->
            require(
                ranking.clips().size() > 1 && ranking.ranks().size() == ranking.clips().size(),
                "a ranking needs two clips or more, and a rank for each");
        default -> {}
      }
    }
    return plan.reward(
        OfflineLearning.learn(
            plan.recipe, episodes.source(), answers, List.of(), plan.seeds, setup.progress()));
  }

  /** Learns a reward by asking a teacher {@code budget} questions, which the method chooses. */
  public Reward learn(Episodes episodes, Teacher teacher, int budget) {
    Plan plan = plan();
    return plan.reward(
        OfflineLearning.learn(
            plan.cut.aim(plan.recipe, episodes.list().size()),
            episodes.source(plan.clips).probing(setup.settings().get(LabelSpec.PROBES, false, "")),
            teacher,
            budget,
            plan.seeds,
            setup.progress(),
            _ -> {}));
  }

  /**
   * The command {@code learn}: from {@link #data}, and the key {@code labels} or {@code teacher}.
   */
  public LearnResult learn(@Nullable Path folder) {
    return LearnJob.run(setup, folder);
  }

  /** Opens a labelling of {@link #data}. A folder remembers its settings, the data among them. */
  public Labelling label(@Nullable Path folder) {
    return LabelJob.open(setup, folder);
  }

  /** Opens a labelling of these episodes. */
  public Labelling label(Episodes episodes, @Nullable Path folder) {
    return LabelJob.open(setup, episodes, folder);
  }

  /**
   * Writes the reward of each step of some data, and ranks its episodes.
   *
   * @param ranking null puts it beside the output
   * @param force whether to replace files that no earlier score wrote
   */
  public ScoreResult score(
      Reward reward, List<Path> data, Path out, @Nullable Path ranking, boolean force) {
    return ScoreJob.run(reward, data, out, ranking, force, setup);
  }

  /**
   * Ranks whole episodes, worst first, by a reward and by what was said of each. The key {@code
   * drop} sets the cut.
   *
   * @param data none for the reward's own
   * @param folder for the ranking and its report; null for {@code curation} in the reward's
   * @param keep where to write a copy of the data without the dropped episodes; null for no copy
   * @param force whether that may replace what preflab did not write
   */
  public CurateResult curate(
      Reward reward, List<Path> data, @Nullable Path folder, @Nullable Path keep, boolean force) {
    return CurateJob.run(reward, data, folder, keep, force, setup);
  }

  /** Trains a policy for the task while the key {@code teacher}, which may be "human", answers. */
  public TeachResult teach(@Nullable Path folder) {
    return TeachJob.run(setup, null, folder);
  }

  /** Trains a policy for the task while your own teacher answers. */
  public TeachResult teach(Teacher teacher, Path folder) {
    return TeachJob.run(setup, teacher, folder);
  }

  /** Makes the task's dataset, asks a simulated teacher, and scores the reward by its policy. */
  public RunResult run(@Nullable Path folder) {
    return RunJob.run(setup, folder);
  }

  /** Trains a policy on the task's true reward, or on the one that the key {@code reward} names. */
  public PolicyResult policy(@Nullable Path folder) {
    return PolicyJob.run(setup, folder);
  }

  /** Writes the task's dataset. */
  public RolloutsResult rollouts(@Nullable Path file) {
    return RolloutsJob.run(setup, file);
  }

  /** Starts from a built-in suite, or from a suite's file. */
  public Bench bench(String suite) {
    return new Bench(suite, setup);
  }

  /** Lists the tasks, methods and teachers. */
  public Listing listing() {
    return Listing.of(setup.catalogue(setup.settings()));
  }

  /** Records an untrained policy in your environment. Its rewards are not kept. */
  public Episodes record(Supplier<? extends Simulator> simulator, int episodes) {
    PolicySpec spec = policySpec(simulator, 1);
    Environment environment = spec.problem().test().open(spec.copies());
    return record(
        simulator,
        new LearnedPolicy(spec.learner(environment, spec.seeds().child("policy")).policy()),
        episodes);
  }

  /** Records a policy, which explores as it did in training. */
  public Episodes record(
      Supplier<? extends Simulator> simulator, LearnedPolicy policy, int episodes) {
    require(episodes >= 1, "record at least 1 episode, not " + episodes);
    Seeds seeds = plan().seeds.child("recording");
    Environment.Factory matched =
        copies -> MatchedEnvironment.of(SimulatorBatch.of(simulator).open(copies), policy.spaces());
    return Episodes.copyOf(
        EpisodeRecorder.record(matched, policy.sampling(seeds.random("actions")), episodes, seeds));
  }

  /**
   * Trains a policy on a learned reward, for at least this many steps. The rewards that the
   * environment returns are never used.
   */
  public LearnedPolicy train(Supplier<? extends Simulator> simulator, Reward reward, long steps) {
    PolicySpec spec = policySpec(simulator, steps);
    return new LearnedPolicy(
        TrainedPolicy.train(
                spec, reward.forTraining("the reward", spec, setup.observer()), setup.progress())
            .policy());
  }

  private PolicySpec policySpec(Supplier<? extends Simulator> simulator, long steps) {
    Plan _ = plan();
    Setup own = task(simulator).set("steps", steps).setup;
    Settings settings = own.settings();
    return PolicySpec.withAnyLearner(settings, own.catalogue(settings)::task);
  }

  /** The keys of the calls on arrays, resolved. {@code stored} holds those that a reward keeps. */
  private record Plan(
      Recipe recipe, Seeds seeds, ClipLength clips, Cut cut, Map<String, Object> stored) {
    Reward reward(Session session) {
      return new Reward(session.finalReward().stored(stored), null);
    }
  }

  private Plan plan() {
    Settings settings = setup.settings();
    ColumnChoice _ = ColumnChoice.from(settings);
    var plan =
        new Plan(
            setup.catalogue(settings).recipe(settings),
            new Seeds(PolicySpec.seed(settings)),
            ClipLength.from(settings),
            Cut.from(settings),
            settings.values());
    allowKeysOfOtherCalls(settings);
    Catalogue.rejectUnknownKeys(settings);
    return plan;
  }

  /** One {@code Preflab} may read, label, learn and train, and each of those has its own keys. */
  static void allowKeysOfOtherCalls(Settings settings) {
    ColumnChoice _ = ColumnChoice.from(settings);
    VideoSettings _ = VideoSettings.from(settings);
    Settings apart = settings.with("seed", 0);
    PpoSettings _ = apart.section("ppo", PpoSettings.STANDARD);
    SacSettings _ = apart.section("sac", SacSettings.STANDARD);
    if (settings.isSet("teacher")) {
      TeacherSettings _ = TeacherPreset.resolve(apart, TeacherPreset.PAPER);
    }
    settings.allow(apart.values().keySet());
    settings.allow(
        List.of(
            "task",
            "learner",
            "steps",
            "budget",
            "instructions",
            LabelSpec.PROBES,
            GivenFeedback.LABELS,
            GivenFeedback.DEMONSTRATIONS,
            DataPaths.KEY));
  }
}
