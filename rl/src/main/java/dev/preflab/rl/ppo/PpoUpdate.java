package dev.preflab.rl.ppo;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.Sampling;
import dev.preflab.nn.Adam;
import dev.preflab.nn.Matrix;
import dev.preflab.nn.RowBatch;
import dev.preflab.rl.Spaces;
import java.util.Arrays;
import java.util.random.RandomGenerator;

/** The clipped surrogate objective, minimised by Adam in minibatches. */
final class PpoUpdate {
  private final ActorCritic model;
  private final PpoSettings settings;
  private final Adam adam;
  private final RowBatch batch;
  private final Matrix actorGradient;
  private final Matrix criticGradient = new Matrix(0, 1);
  private final int actionWidth;
  private final int[] order;

  PpoUpdate(ActorCritic model, PpoSettings settings, Spaces spaces) {
    this.model = model;
    this.settings = settings;
    adam = new Adam(model.parameters(), 1e-5);
    batch = new RowBatch(spaces.observationSize());
    actorGradient = new Matrix(0, spaces.actions().names().size());
    actionWidth = spaces.actions().width();
    order = new int[settings.stepsPerIteration()];
  }

  Losses run(Samples samples, RandomGenerator random) {
    var losses = new Losses();
    Arrays.setAll(order, step -> step);
    for (int epoch = 0; epoch < settings.epochs(); epoch++) {
      Sampling.shuffle(order, random);
      for (int from = 0; from < order.length; from += settings.batchSize()) {
        addGradient(
            samples,
            order,
            from,
            from + Math.min(settings.batchSize(), order.length - from),
            losses);
        descend();
      }
    }
    return losses;
  }

  /** Adds the gradient of the mean loss over the steps {@code steps[from..to)}. */
  void addGradient(Samples samples, int[] steps, int from, int to, Losses losses) {
    batch.start(samples.inputs().rows());
    double sum = 0;
    double squares = 0;
    for (int i = from; i < to; i++) {
      batch.add(samples.rows()[steps[i]]);
      double advantage = samples.advantages()[steps[i]];
      sum += advantage;
      squares += advantage * advantage;
    }
    int count = to - from;
    // One sample has no deviation, and normalising it would give NaN.
    boolean normalise = settings.normaliseAdvantages() && count > 1;
    double shift = normalise ? sum / count : 0;
    double factor =
        normalise ? 1 / (Math.sqrt(Math.max(0, squares - sum * shift) / (count - 1)) + 1e-8) : 1;

    Matrix features = model.trunk().forward(batch.matrix());
    model.distribution().condition(model.actor().forward(features));
    Matrix values = model.critic().forward(features);
    actorGradient.resize(features.rows()).clear();
    criticGradient.resize(features.rows()).clear();
    for (int i = from; i < to; i++) {
      int step = steps[i];
      int row = batch.slot(samples.rows()[step]);
      addPolicyLoss(
          samples, step, row, (samples.advantages()[step] - shift) * factor, 1.0 / count, losses);
      double error = values.get(row, 0) - samples.returns()[step];
      criticGradient.add(row, 0, (float) (2 * settings.valueWeight() * error / count));
      losses.value += error * error;
    }
    losses.samples += count;
    model.backward(actorGradient, criticGradient);
  }

  private void addPolicyLoss(
      Samples samples, int step, int row, double advantage, double weight, Losses losses) {
    ActionDistribution distribution = model.distribution();
    double logRatio =
        distribution.logProbability(row, samples.actions(), step * actionWidth)
            - samples.logProbabilities()[step];
    double ratio = Math.exp(logRatio);
    double clipped = Math.clamp(ratio, 1 - settings.clipRange(), 1 + settings.clipRange());
    boolean binds = clipped * advantage < ratio * advantage;
    distribution.addGradient(
        row,
        samples.actions(),
        step * actionWidth,
        binds ? 0 : -weight * ratio * advantage,
        -weight * settings.entropy(),
        actorGradient);
    losses.policy -= (binds ? clipped : ratio) * advantage;
    losses.entropy += distribution.entropy(row);
    losses.kl += ratio - 1 - logRatio;
    losses.clipped += clipped == ratio ? 0 : 1;
  }

  void descend() {
    double norm = Math.sqrt(adam.squaredGradientNorm());
    require(
        Double.isFinite(norm),
        "the policy's training diverged; lower ppo.learning-rate, or check the rewards");
    adam.step(settings.learningRate(), 0, Math.min(1, settings.maxGradientNorm() / (norm + 1e-6)));
  }

  Adam adam() {
    return adam;
  }
}
