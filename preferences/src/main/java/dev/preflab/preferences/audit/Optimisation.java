package dev.preflab.preferences.audit;

import dev.preflab.core.Sampling;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.loop.Beliefs;
import dev.preflab.preferences.loop.TrainingSet;
import dev.preflab.preferences.model.RewardModel;
import dev.preflab.preferences.probes.Exploit;
import dev.preflab.preferences.probes.PlanShares;
import dev.preflab.preferences.probes.Prober;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What choosing by a reward leads to: in a world made from the logs, and among the logged clips.
 */
final class Optimisation {
  /** A choice among this many logged clips is about that of their best twentieth. */
  private static final int CHOICE = 20;

  private static final int CHOICES = 60;

  private final RewardModel reward;
  private final TrainingSet data;
  private final RandomGenerator random;
  private final Prober prober;
  private final List<List<Clip>> own;
  private final List<List<Clip>> plans;
  private final List<List<Clip>> choices;
  private final List<Clip> aimless;
  private final List<Clip> known;
  private final @Nullable Double planShare;

  /** Takes the best explanation of the answers, whose own plans show what could be earned. */
  Optimisation(RewardModel reward, RewardModel best, TrainingSet data, RandomGenerator random) {
    this.reward = reward;
    this.data = data;
    this.random = random;
    prober = new Prober(data.spaces(), data.pool(), random);
    own = prober.plans(reward, random);
    plans = joined(own, prober.plans(best, random));
    aimless = prober.aimless(random);
    known = prober.comparable();
    choices =
        Stream.generate(() -> Sampling.atMost(CHOICE, data.pool(), random)).limit(CHOICES).toList();
    planShare = plans.isEmpty() ? null : PlanShares.of(reward, best, plans, aimless, known)[0];
  }

  private static List<List<Clip>> joined(List<List<Clip>> one, List<List<Clip>> other) {
    return IntStream.range(0, one.size())
        .mapToObj(
            start -> Stream.concat(one.get(start).stream(), other.get(start).stream()).toList())
        .toList();
  }

  @Nullable Double planShare() {
    return planShare;
  }

  /** Returns the share of their own best that the members would see earned, on average. */
  double share(RewardModel judges) {
    return share(judges, plans);
  }

  /** The same for one judge, who gets to make plans of their own. */
  double shareWith(RewardModel judge) {
    return share(judge, joined(plans, prober.plans(judge, random)));
  }

  private static double mean(double[] shares) {
    return DoubleStream.of(shares).map(share -> Math.max(0, share)).average().orElseThrow();
  }

  private double share(RewardModel judges, List<List<Clip>> planned) {
    return Math.min(
        mean(PlanShares.of(reward, judges, planned, aimless, known)),
        mean(PlanShares.of(reward, judges, choices, data.pool(), List.of())));
  }

  List<Exploit> exploits(RewardModel rivals) {
    return Exploit.among(
        prober.probes(reward, own, random),
        reward,
        new Beliefs(rivals),
        data.pool(),
        data.comparisons());
  }
}
