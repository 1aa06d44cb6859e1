package dev.preflab.rl.ppo;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.Partner;
import dev.preflab.core.Sampling;
import dev.preflab.nn.Adam;
import dev.preflab.nn.Matrix;
import dev.preflab.nn.RowBatch;
import dev.preflab.rl.Spaces;
import java.util.Arrays;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * The clipped surrogate objective, minimised by Adam in minibatches. Actor and critic share only
 * the gradient's norm, so a second thread can take the critic.
 */
final class PpoUpdate {
  private final ActorCritic model;
  private final PpoSettings settings;
  private final Samples samples;
  private final Adam adam;
  private final RowBatch batch;
  private final Matrix actorGradient;
  private final Matrix criticGradient = new Matrix(0, 1);
  private final int actionWidth;
  private final int[] order;

  // Made once, so that a minibatch allocates nothing.
  private final Runnable trainActor = this::trainActor;
  private final Runnable trainCritic = this::trainCritic;
  private final Runnable moveActor;
  private final Runnable moveCritic;

  private Partner partner = Partner.NONE;
  private Losses losses = new Losses();

  // The minibatch in hand: the steps order[from..to), and what flows into and out of the heads.
  private int from;
  private int to;
  private Matrix features = criticGradient;
  private Matrix fromActor = criticGradient;
  private Matrix fromCritic = criticGradient;

  PpoUpdate(ActorCritic model, PpoSettings settings, Spaces spaces, Samples samples) {
    this.model = model;
    this.settings = settings;
    this.samples = samples;
    adam = new Adam(model.parameters(), 1e-5);
    batch = new RowBatch(spaces.observationSize());
    actorGradient = new Matrix(0, spaces.actions().outputs());
    actionWidth = spaces.actions().width();
    order = IntStream.range(0, settings.stepsPerIteration()).toArray();
    int criticStart = model.trunk().parameters().size() + model.actor().parameters().size();
    int criticEnd = criticStart + model.critic().parameters().size();
    int end = model.parameters().size();
    moveCritic = () -> adam.move(criticStart, criticEnd);
    moveActor =
        () -> {
          adam.move(0, criticStart);
          adam.move(criticEnd, end);
        };
  }

  Losses run(RandomGenerator random) {
    losses = new Losses();
    Arrays.setAll(order, step -> step);
    // A trunk's layers use the other threads themselves.
    try (Partner recruited = model.trunk().isEmpty() ? Partner.recruit() : Partner.NONE) {
      partner = recruited;
      for (int epoch = 0; epoch < settings.epochs(); epoch++) {
        Sampling.shuffle(order, random);
        for (int first = 0; first < order.length; first += settings.batchSize()) {
          addGradient(first, first + Math.min(settings.batchSize(), order.length - first));
          descend();
        }
      }
    }
    return losses;
  }

  /** Adds the gradient of the mean loss over a minibatch, and returns the losses so far. */
  Losses addGradient(int first, int end) {
    from = first;
    to = end;
    batch.start(samples.inputs().rows());
    for (int i = from; i < to; i++) {
      batch.add(samples.rows()[order[i]]);
    }
    features = model.trunk().forward(batch.matrix());
    partner.both(trainActor, trainCritic);
    model.backwardThroughTrunk(fromActor, fromCritic);
    losses.samples += to - from;
    return losses;
  }

  private void trainActor() {
    double sum = 0;
    double squares = 0;
    for (int i = from; i < to; i++) {
      double advantage = samples.advantages()[order[i]];
      sum += advantage;
      squares += advantage * advantage;
    }
    int count = to - from;
    // One sample has no deviation, and normalising it would give NaN.
    boolean normalise = settings.normaliseAdvantages() && count > 1;
    double shift = normalise ? sum / count : 0;
    double factor =
        normalise ? 1 / (Math.sqrt(Math.max(0, squares - sum * shift) / (count - 1)) + 1e-8) : 1;

    model.distribution().condition(model.actor().forward(features));
    actorGradient.resize(features.rows()).clear();
    for (int i = from; i < to; i++) {
      addPolicyLoss(order[i], (samples.advantages()[order[i]] - shift) * factor, 1.0 / count);
    }
    fromActor = model.backward(model.actor(), actorGradient);
  }

  private void addPolicyLoss(int step, double advantage, double weight) {
    ActionDistribution distribution = model.distribution();
    int row = batch.slot(samples.rows()[step]);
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

  private void trainCritic() {
    Matrix values = model.critic().forward(features);
    criticGradient.resize(features.rows()).clear();
    // Summed apart, since the actor's thread keeps writing beside this field.
    double loss = losses.value;
    for (int i = from; i < to; i++) {
      int row = batch.slot(samples.rows()[order[i]]);
      double error = values.get(row, 0) - samples.returns()[order[i]];
      criticGradient.add(row, 0, (float) (2 * settings.valueWeight() * error / (to - from)));
      loss += error * error;
    }
    losses.value = loss;
    fromCritic = model.backward(model.critic(), criticGradient);
  }

  void descend() {
    double norm = Math.sqrt(adam.squaredGradientNorm());
    require(
        Double.isFinite(norm),
        "the policy's training diverged; lower ppo.learning-rate, or check the rewards");
    adam.beginStep(
        settings.learningRate(), 0, Math.min(1, settings.maxGradientNorm() / (norm + 1e-6)));
    partner.both(moveActor, moveCritic);
  }

  Adam adam() {
    return adam;
  }
}
