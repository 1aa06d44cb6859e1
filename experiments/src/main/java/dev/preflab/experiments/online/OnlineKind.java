package dev.preflab.experiments.online;

import static dev.preflab.core.BadInputException.require;
import static java.util.Objects.requireNonNull;

import dev.preflab.core.Progress;
import dev.preflab.core.Sampling;
import dev.preflab.core.Seeds;
import dev.preflab.core.Settings;
import dev.preflab.experiments.bench.runs.Outcome;
import dev.preflab.experiments.bench.runs.RunKind;
import dev.preflab.experiments.bench.runs.Trial;
import dev.preflab.experiments.bench.store.Store;
import dev.preflab.experiments.catalogue.Catalogue;
import dev.preflab.experiments.catalogue.Fingerprint;
import dev.preflab.nn.Network;
import dev.preflab.preferences.loop.Learner;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Agent;
import dev.preflab.rl.EpisodeRecorder;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.rl.ppo.Ppo;
import dev.preflab.tasks.Problem;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;

/** A suite's run of the command {@code teach}, with a simulated teacher and without a folder. */
public final class OnlineKind implements RunKind {
  private static final String CODE =
      Fingerprint.of(
          Fingerprint.ofModules(Network.class, Ppo.class, Problem.class),
          Fingerprint.ofClasses(
              Seeds.class,
              Sampling.class,
              OnlineKind.class,
              OnlineSpec.class,
              SimulatedTeaching.class,
              Trainee.class,
              FixedLengthEpisodes.class,
              ClipCutter.class,
              ClipOrigins.class,
              RecentClips.class,
              LabelSchedule.class,
              Taught.class));

  private static final String LEARNING_CODE = Fingerprint.ofModules(Learner.class);

  @Override
  public String name() {
    return "online";
  }

  @Override
  public Trial resolve(Settings settings, Catalogue catalogue) {
    OnlineSpec spec = OnlineSpec.resolve(settings, catalogue);
    require(!spec.asksPeople(), "a suite needs a simulated teacher");
    return new Trial() {
      @Override
      public String code() {
        return Fingerprint.of(
            CODE,
            catalogue.taskCode(spec.policy().task()),
            spec.lesson() == null ? "" : LEARNING_CODE + catalogue.methodCode(spec.method()));
      }

      @Override
      public Outcome run(Store store) {
        return measure(
            spec, SimulatedTeaching.run(spec, new ClipOrigins(), Journal.NONE, Progress.NONE));
      }
    };
  }

  private static Outcome measure(OnlineSpec spec, Taught taught) {
    Map<String, Double> metrics = new LinkedHashMap<>();
    metrics.put("queries", (double) taught.answered().size());
    metrics.put("wrong_answers", (double) requireNonNull(taught.wrongAnswers()));
    metrics.put("labelled_step_share", taught.labelledStepShare());
    if (spec.lesson() == null) {
      metrics.put("random_return", randomReturn(spec));
    }
    return Outcome.of(
        List.of(new Outcome.Score("policy_return", taught.policy().meanReturn(), null)),
        metrics,
        Map.of("True return while training", Outcome.Curve.ofTrueReturn(taught.policy().curve())));
  }

  /** Returns what uniformly random actions earn, from which the other returns are counted. */
  static double randomReturn(OnlineSpec spec) {
    Seeds seeds = spec.policy().seeds().child("random policy");
    RandomGenerator random = seeds.random("actions");
    ActionSpace space = spec.spaces().actions();
    Agent agent =
        (_, actions) -> {
          for (int i = 0; i < actions.length; i++) {
            actions[i] =
                space instanceof ActionSpace.Continuous box
                    ? uniform(box, i % box.width(), random)
                    : random.nextInt(space.names().size());
          }
        };
    return EpisodeRecorder.record(
            spec.policy().problem().test(), agent, spec.teach().evaluationEpisodes(), seeds)
        .recorded()
        .stream()
        .mapToDouble(RecordedEpisode::trueReturn)
        .average()
        .orElseThrow();
  }

  private static float uniform(ActionSpace.Continuous box, int dimension, RandomGenerator random) {
    float low = box.low().get(dimension);
    float high = box.high().get(dimension);
    return Float.isFinite(high - low)
        ? low + (high - low) * random.nextFloat()
        : Math.clamp((float) random.nextGaussian(), low, high);
  }
}
