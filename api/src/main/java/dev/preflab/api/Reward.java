package dev.preflab.api;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.BadInputException;
import dev.preflab.core.Settings;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.formula.FormulaText;
import dev.preflab.preferences.model.RewardEvaluator;
import dev.preflab.preferences.model.RewardModel;
import dev.preflab.reports.AuditReport;
import dev.preflab.reports.Report;
import dev.preflab.rl.LoggedReward;
import dev.preflab.rl.Spaces;
import dev.preflab.rl.StepMatch;
import dev.preflab.rl.StepReward;
import dev.preflab.session.policy.PolicySpec;
import dev.preflab.session.reward.Advice;
import dev.preflab.session.reward.SavedAudit;
import dev.preflab.session.reward.Scorer;
import dev.preflab.session.reward.StoredReward;
import dev.preflab.storage.Evidence;
import dev.preflab.storage.SavedModel;
import dev.preflab.storage.code.RewardModule;
import dev.preflab.storage.datasets.LoadedData;
import dev.preflab.storage.onnx.RewardOnnx;
import dev.preflab.storage.writers.EpisodeScore;
import dev.preflab.storage.writers.OutputPaths;
import dev.preflab.video.VideoSettings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A learned reward r(observation, action), which any thread may call. A clip whose sum leads by 1
 * is preferred with probability sigmoid(1).
 */
public final class Reward {
  /** Large, so that rounding in the other terms does not count. */
  private static final float LOGGED_SPAN = 1e6f;

  private final SavedModel saved;
  private final Supplier<Optional<Evidence>> evidence;
  private final RewardEvaluator evaluator;
  private @Nullable Path folder;
  private @Nullable Path home;
  private @Nullable SavedAudit audited;

  private Reward(SavedModel saved, Supplier<Optional<Evidence>> evidence, @Nullable Path folder) {
    this.saved = saved;
    this.evidence = evidence;
    this.folder = folder;
    evaluator = saved.model().evaluator();
  }

  Reward(StoredReward stored, @Nullable Path folder) {
    this(stored.saved(), () -> Optional.of(stored.evidence()), folder);
  }

  synchronized Reward with(SavedAudit audit) {
    audited = audit;
    return this;
  }

  /** Opens the folder that {@link #save} or a command of preflab wrote. */
  public static Reward load(Path folder) {
    require(Files.exists(folder), folder + ": no such folder");
    return new Reward(
        SavedModel.load(folder),
        () ->
            Optional.of(folder)
                .filter(path -> Files.exists(path.resolve(Evidence.FILE_NAME)))
                .map(Evidence::load),
        folder);
  }

  /**
   * Says what it depends on, and whether to trust it. That is worked out once, and kept in its
   * folder.
   */
  public synchronized Audit audit() {
    SavedAudit found =
        audited()
            .orElseThrow(
                () ->
                    new BadInputException(
                        "the reward's folder has no "
                            + Evidence.FILE_NAME
                            + ", which an audit needs"));
    return new Audit(found, advice());
  }

  /** Returns the audit's verdict. */
  public Verdict verdict() {
    return new Verdict(advice());
  }

  private synchronized Advice advice() {
    return Advice.of(
        audited().map(SavedAudit::verdict).orElse(SavedAudit.NO_EVIDENCE),
        saved,
        folder == null ? Path.of("DIR") : Objects.requireNonNullElse(home, folder));
  }

  private void findAudit() {
    if (audited == null && folder != null) {
      audited = SavedAudit.find(folder, saved).orElse(null);
    }
  }

  private Optional<SavedAudit> audited() {
    findAudit();
    if (audited == null) {
      audited =
          evidence.get().map(answers -> new StoredReward(saved, answers).audit()).orElse(null);
      if (audited != null && folder != null && Files.isWritable(folder)) {
        audited.save(folder);
      }
    }
    return Optional.ofNullable(audited);
  }

  /** Returns the columns that it takes. */
  public Spaces spaces() {
    return saved.model().spaces();
  }

  /**
   * Returns the reward of one step, as the first of an episode. Leave the action out if the
   * episodes had none.
   */
  public double of(float[] observation, float... action) {
    return ofSteps(new float[][] {observation}, new float[][] {action})[0];
  }

  /** Says that its folder is a copy of this one, which its advice should name. */
  synchronized Reward copiedFrom(@Nullable Path original) {
    home = original;
    return this;
  }

  /** Returns the learned reward of every step of some data, by episode. */
  public List<float[]> ofEpisodes(List<Path> data, Observer observer) {
    LoadedData loaded =
        DataInput.readFor(saved, data, VideoSettings.from(Settings.defaults()), observer::progress);
    return Scorer.score(saved.model(), loaded.dataset(), observer::progress).stream()
        .map(EpisodeScore::rewards)
        .toList();
  }

  /** Writes the audit as {@code report.html} in a folder. */
  synchronized void writeReport(Path target) {
    var report = new Report("The reward of " + saved.provenance().data());
    evidence
        .get()
        .ifPresent(
            answers ->
                new AuditReport(audited().orElseThrow(), advice()).addTo(report, answers.data()));
    report.write(target);
  }

  /** Returns the reward of each step, given as [step][column], for a reward without actions. */
  public float[] ofSteps(float[][] observations) {
    return ofSteps(observations, new float[observations.length][0]);
  }

  /** Returns the reward of each step of an episode, given as [step][column]. */
  public synchronized float[] ofSteps(float[][] observations, float[][] actions) {
    Clip steps = Clip.whole(StepTables.episode(spaces(), observations, actions));
    float[] rewards = new float[steps.length()];
    evaluator.score(List.of(steps), rewards, new float[rewards.length]);
    return rewards;
  }

  /**
   * Writes a folder for {@link #load}, and for {@code preflab audit}, {@code score} and {@code
   * export}. A folder that holds a reward already is refused.
   */
  public synchronized void save(Path folder) {
    for (String file : List.of(SavedModel.FILE_NAME, Evidence.FILE_NAME)) {
      require(
          !Files.exists(folder.resolve(file)),
          "%s already holds a reward (%s); choose another folder".formatted(folder, file));
    }
    OutputPaths.createParent(folder.resolve(SavedModel.FILE_NAME));
    findAudit();
    evidence
        .get()
        .ifPresentOrElse(
            answers -> new StoredReward(saved, answers).save(folder), () -> saved.save(folder));
    this.folder = folder;
    Optional.ofNullable(audited).ifPresent(audit -> audit.save(folder));
  }

  /** Writes it as a Python module or as ONNX, by the ending of the file's name. */
  public Export export(Path file) {
    String name = file.toString().toLowerCase(Locale.ROOT);
    require(
        name.endsWith(".py") || name.endsWith(".onnx"),
        file + ": the name must end in .py or .onnx");
    return name.endsWith(".py") ? exportPython(file) : exportOnnx(file);
  }

  /** Writes it as one ONNX file, which replaces any other of that name. */
  public Export exportOnnx(Path file) {
    RewardOnnx.write(exportable(file), verdict().verdict(), verdict().reason(), file);
    return new Export(file, spaces(), verdict());
  }

  /**
   * Writes it as a Python module, and any network's weights beside that. They replace any others of
   * their names.
   */
  public Export exportPython(Path file) {
    RewardModule.write(exportable(file).model(), verdict().verdict(), verdict().reason(), file);
    return new Export(file, spaces(), verdict());
  }

  private SavedModel exportable(Path file) {
    require(
        !(saved.model() instanceof RewardModel.External),
        "a reward that is computed outside preflab cannot be exported");
    require(
        saved.video() == null,
        "this reward sees video, which no export can; use score or curate, or learn it with --encoder none");
    OutputPaths.createParent(file);
    return saved;
  }

  /** Returns it in words, a term to a line. A network has only one line, which says so. */
  public String formula() {
    return FormulaText.of(saved.model());
  }

  SavedModel saved() {
    return saved;
  }

  StoredReward stored() {
    return new StoredReward(
        saved,
        evidence
            .get()
            .orElseThrow(
                () ->
                    new BadInputException(
                        "the reward's folder has no "
                            + Evidence.FILE_NAME
                            + ", which holds its answers")));
  }

  synchronized @Nullable Path folder() {
    return folder;
  }

  synchronized boolean explainsItsAnswers() {
    return audited().map(audit -> audit.result().explained()).orElse(true);
  }

  /** Returns it scaled to a size of 1, for a policy in this task. */
  StepReward forTraining(String name, PolicySpec task, Observer observer) {
    StepMatch match = saved.match(name, task.problem().spaces(), task.task());
    match.notes().forEach(note -> observer.notice("Note: " + note + "."));
    StepReward scaled = saved.scale().standardise(saved.model().evaluator());
    return match.adapt(
        LoggedReward.isIn(spaces())
            ? LoggedReward.correction(scaled, spaces().observationSize() - 1, shareOfLogged(scaled))
            : scaled);
  }

  /**
   * A repaired reward is linear in the logged one, so two steps that differ in that alone give its
   * weight.
   */
  private double shareOfLogged(StepReward repaired) {
    float[] observations = new float[2 * spaces().observationSize()];
    observations[observations.length - 1] = LOGGED_SPAN;
    float[] paid = new float[2];
    repaired.evaluate(observations, new float[2 * spaces().actions().width()], 2, paid);
    return (paid[1] - paid[0]) / LOGGED_SPAN;
  }
}
