package dev.preflab.rl.offpolicy;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.Partner;
import dev.preflab.nn.Adam;
import dev.preflab.nn.Matrix;
import dev.preflab.nn.Parameter;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/**
 * The networks of soft actor-critic (Haarnoja et al., 2018), and its update. The entropy is a term
 * of the actor's loss but no part of the critics' targets, so it pays neither for staying alive nor
 * for ending. A second thread can take the second critic.
 */
final class SacUpdate {
  /** Sums over the updates since it was made. */
  static final class Totals {
    int criticUpdates;
    int actorUpdates;
    double valueLoss;
    double entropy;
  }

  private static final double FIRST_TEMPERATURE = 0.02;

  /** The average actor is that of about the last 250. */
  private static final double AVERAGING_RATE = 0.004;

  private final SacSettings settings;
  private final Actor actor;
  private final Actor averageActor;
  private final List<Critic> critics;
  private final Parameter logTemperature = new Parameter(1, 1);
  private final Adam actorAdam;
  private final Matrix inputs;
  private final Matrix nextInputs;
  private final Matrix valueSlopes;

  // One for each critic.
  private final Matrix[] values = new Matrix[2];
  private final Matrix[] nextValues = new Matrix[2];
  private final Matrix[] inputSlopes = new Matrix[2];

  private long updates;

  SacUpdate(SacSettings settings, int observationSize, int actionWidth, RandomGenerator random) {
    this.settings = settings;
    actor = new Actor(observationSize, settings.actorWidth(), actionWidth, random);
    averageActor = new Actor(observationSize, settings.actorWidth(), actionWidth, random);
    averageActor.moveTowards(actor, 1);
    int criticInputs = observationSize + actionWidth;
    critics =
        List.of(
            Critic.create(criticInputs, settings.criticWidth(), random),
            Critic.create(criticInputs, settings.criticWidth(), random));
    logTemperature.values().set(0, 0, (float) Math.log(FIRST_TEMPERATURE));
    actorAdam =
        new Adam(
            Stream.concat(actor.parameters().stream(), Stream.of(logTemperature)).toList(), 1e-8);
    inputs = new Matrix(settings.batchSize(), criticInputs);
    nextInputs = new Matrix(settings.batchSize(), criticInputs);
    valueSlopes = new Matrix(settings.batchSize(), actionWidth);
  }

  void run(Batch batch, RandomGenerator random, Partner partner, Totals totals) {
    updateCritics(batch, random, partner, totals);
    if (updates++ % settings.actorDelay() == 0) {
      totals.entropy += addActorGradient(batch.observations(), random, partner);
      totals.actorUpdates++;
      actorAdam.step(settings.learningRate(), 0, 1);
      // Early on it looks less far back, so as to forget the untrained actor.
      averageActor.moveTowards(actor, Math.max(AVERAGING_RATE, 4.0 / (3 + updates)));
    }
  }

  private void updateCritics(Batch batch, RandomGenerator random, Partner partner, Totals totals) {
    join(batch.observations(), batch.actions(), inputs);
    join(batch.nextObservations(), actor.sample(batch.nextObservations(), random), nextInputs);
    forBothCritics(
        partner,
        i -> {
          nextValues[i] = critics.get(i).target().forward(nextInputs);
          values[i] = critics.get(i).network().forward(inputs);
        });
    for (int row = 0; row < batch.size(); row++) {
      double share = shareOfFirst(nextValues, row);
      double next = share * nextValues[0].get(row, 0) + (1 - share) * nextValues[1].get(row, 0);
      double target = batch.returns()[row] + batch.discounts()[row] * next;
      for (Matrix value : values) {
        double error = value.get(row, 0) - target;

        totals.valueLoss += error * error / (2.0 * batch.size());
        value.set(row, 0, (float) (error / batch.size()));
      }
    }
    totals.criticUpdates++;
    require(
        Double.isFinite(totals.valueLoss),
        "the policy's training diverged; lower sac.learning-rate, or check the observations");
    forBothCritics(partner, i -> critics.get(i).descend(values[i], settings));
  }

  /** Adds the gradients of the actor's and the temperature's losses, and returns the entropy. */
  double addActorGradient(Matrix observations, RandomGenerator random, Partner partner) {
    join(observations, actor.sample(observations, random), inputs);
    forBothCritics(partner, i -> values[i] = critics.get(i).network().forward(inputs));
    for (int row = 0; row < inputs.rows(); row++) {
      float share = (float) shareOfFirst(values, row);
      values[0].set(row, 0, share);
      values[1].set(row, 0, 1 - share);
    }
    forBothCritics(
        partner, i -> inputSlopes[i] = critics.get(i).network().inputGradientOnly(values[i]));
    for (int row = 0; row < inputs.rows(); row++) {
      for (int i = 0, column = observations.columns(); column < inputs.columns(); i++, column++) {
        valueSlopes.set(row, i, inputSlopes[0].get(row, column) + inputSlopes[1].get(row, column));
      }
    }
    double entropy = actor.entropy();
    actor.backward(valueSlopes, temperature());
    logTemperature
        .gradient()
        .add(0, 0, (float) (entropy - settings.targetEntropy() * valueSlopes.columns()));
    return entropy;
  }

  /** Returns the first critic's weight in a mean that leans to the lower estimate. */
  private double shareOfFirst(Matrix[] estimates, int row) {
    boolean lower = estimates[0].get(row, 0) < estimates[1].get(row, 0);
    return (lower ? 1 + settings.pessimism() : 1 - settings.pessimism()) / 2;
  }

  private static void forBothCritics(Partner partner, IntConsumer work) {
    partner.both(() -> work.accept(0), () -> work.accept(1));
  }

  private static void join(Matrix observations, Matrix actions, Matrix joined) {
    for (int row = 0; row < joined.rows(); row++) {
      observations.copyRow(row, joined.data(), joined.offset(row));
      actions.copyRow(row, joined.data(), joined.offset(row) + observations.columns());
    }
  }

  Actor actor() {
    return actor;
  }

  Actor averageActor() {
    return averageActor;
  }

  List<Critic> critics() {
    return critics;
  }

  double temperature() {
    return Math.exp(logTemperature.values().get(0, 0));
  }

  List<Parameter> parameters() {
    return Stream.of(
            actor.parameters(),
            List.of(logTemperature),
            critics.get(0).network().parameters(),
            critics.get(0).target().parameters(),
            critics.get(1).network().parameters(),
            critics.get(1).target().parameters(),
            averageActor.parameters())
        .flatMap(List::stream)
        .toList();
  }

  List<Adam> optimisers() {
    return List.of(actorAdam, critics.get(0).adam(), critics.get(1).adam());
  }

  void restore(List<float[]> savedParameters, List<Adam.State> savedOptimisers) {
    List<Parameter> parameters = parameters();
    for (int i = 0; i < parameters.size(); i++) {
      Matrix own = parameters.get(i).values();
      require(
          own.rows() * own.columns() == savedParameters.get(i).length,
          "the saved policy has other widths, or was trained on other observations or actions");
      own.setAll(savedParameters.get(i));
    }
    for (int i = 0; i < savedOptimisers.size(); i++) {
      optimisers().get(i).restore(savedOptimisers.get(i));
    }
    updates = savedOptimisers.getLast().steps();
  }
}
