package dev.preflab.preferences.explanations;

import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.formula.Factor;
import dev.preflab.preferences.formula.Feature;
import dev.preflab.preferences.formula.Operand;
import dev.preflab.preferences.formula.Product;
import dev.preflab.preferences.formula.Quantity;
import dev.preflab.preferences.formula.Shape;
import dev.preflab.preferences.formula.Signal;
import dev.preflab.preferences.formula.StepTable;
import dev.preflab.preferences.formula.Timing;
import dev.preflab.preferences.model.InputEncoding;
import dev.preflab.rl.Episode;
import dev.preflab.rl.Spaces;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The answers, with their clips' steps, as seen by a rater who attends in a certain way. */
final class Answers {
  /**
   * A term's leads in each pair, scaled so that weights of about 1 move a lead by about a logit.
   *
   * @param scales by which each feature was multiplied
   * @param basis if the features are too many, the directions through them that the leads are of
   */
  record Block(List<float[]> leads, float[] scales, float @Nullable [][] basis) {
    /**
     * Returns the weights of the term's features, given those of the leads from {@code from} on.
     */
    double[] unscaled(double[] weights, int from) {
      return IntStream.range(0, scales.length)
          .mapToDouble(
              i ->
                  scales[i]
                      * (basis == null
                          ? weights[from + i]
                          : IntStream.range(0, basis.length)
                              .mapToDouble(k -> basis[k][i] * weights[from + k])
                              .sum()))
          .toArray();
    }
  }

  private static final int MOST_DIRECTIONS = 96;
  private static final int LEAST_SKETCHED = 8;

  private final Contrasts contrasts;
  private final List<Clip> clips;
  private final StepTable table;
  private final double recency;
  private final @Nullable Answers even;
  private final float[] attention;
  private final float[] attended;
  private final Episode.End[] endings;

  private final int steps;
  private final boolean whole;
  private final Map<Feature, Double> worths = new HashMap<>();
  private final Map<Term, Block> blocks = new HashMap<>();
  private final Map<Quantity, float[]> summands = new HashMap<>();
  private final Map<Signal, Float> means = new HashMap<>();
  private @Nullable Signal latest;
  private float[] latestValues = new float[0];

  /**
   * Takes the answers of a rater who weighs all steps alike. With a stride, it keeps only a sketch
   * of each clip.
   */
  static Answers of(Spaces spaces, Contrasts contrasts, int stride) {
    List<Clip> clips = contrasts.clips();
    return new Answers(
        contrasts,
        clips,
        StepTable.of(
            spaces, IntStream.range(0, InputEncoding.raw(spaces).size()).toArray(), clips, stride),
        0,
        null);
  }

  private Answers(
      Contrasts contrasts,
      List<Clip> clips,
      StepTable table,
      double recency,
      @Nullable Answers even) {
    this.even = even;
    this.contrasts = contrasts;
    this.clips = clips;
    this.table = table;
    this.recency = recency;

    steps = table.rows() - clips.size();
    whole = clips.stream().allMatch(Clip::isWhole);
    endings = clips.stream().map(Clip::ending).toArray(Episode.End[]::new);
    attention = new float[recency == 0 ? 0 : table.rows()];
    attended = attention.clone();
    for (int clip = 0; recency != 0 && clip < clips.size(); clip++) {
      int length = length(clip);
      double[] weights =
          IntStream.range(0, length)
              .mapToDouble(t -> Math.exp(recency * (t + 1 - length) / length))
              .toArray();
      double mean = DoubleStream.of(weights).sum() / length;
      for (int t = 0; t < length; t++) {
        attention[table.start(clip) + t] = (float) (weights[t] / mean);
      }
    }
  }

  /**
   * Returns the same answers from a rater for whom a clip's end counts exp(recency) times as much
   * as its start.
   */
  Answers attending(double otherRecency) {
    return new Answers(
        contrasts,
        clips,
        table.copy(),
        otherRecency,
        otherRecency == 0 ? null : Objects.requireNonNullElse(even, this));
  }

  /** Returns the same answers with about so many steps at most, evenly spaced, for quick tests. */
  Answers sketch(Spaces spaces, int mostSteps) {
    int stride = Math.min(steps / mostSteps, steps / (LEAST_SKETCHED * clips.size()));
    return stride < 2 ? this : of(spaces, contrasts, stride).attending(recency);
  }

  double recency() {
    return recency;
  }

  int count() {
    return contrasts.rows();
  }

  Contrasts contrasts() {
    return contrasts;
  }

  List<Clip> clips() {
    return clips;
  }

  StepTable table() {
    return table;
  }

  private int length(int clip) {
    return table.end(clip) - table.start(clip);
  }

  boolean lengthsDiffer() {
    return contrasts.lengthsDiffer();
  }

  boolean areWhole() {
    return whole;
  }

  /**
   * Returns the weight at each step that best stands for a weight of 1 on a feature of the whole
   * clip.
   */
  double worthOfAStep(Feature feature) {
    return worths.computeIfAbsent(
        feature,
        _ -> {
          float[] glance = pooled(feature);
          float[] sums = centred(Feature.each(feature.signal()));
          double product = 0;
          for (int clip = 0; clip < sums.length; clip++) {
            product += (double) glance[clip] * sums[clip];
          }
          double variance = variance(sums);
          return variance == 0 ? 0 : Math.max(0, product / sums.length / variance);
        });
  }

  /** Returns a signal's value in each row, until the next call. */
  float[] values(Signal signal) {
    if (!signal.equals(latest)) {
      latest = signal;
      latestValues = table.values(signal);
    }
    return latestValues;
  }

  /**
   * Returns what a rater makes of a feature in each clip, which is all that they see of its
   * episode.
   */
  float[] pooled(Feature feature) {
    if (feature.timing() == Timing.EACH
        && feature.signal() instanceof Product(List<Factor> factors, boolean change)
        && !change
        && factors.size() == 1
        && addsUp(factors.getFirst())) {
      return sumOfOperands(factors.getFirst().quantity());
    }
    float[] values = values(feature.signal());
    if (recency != 0 && (feature.timing() == Timing.EACH || feature.timing() == Timing.AVERAGE)) {
      for (int row = 0; row < attended.length; row++) {
        attended[row] = values[row] * attention[row];
      }
      values = attended;
    }
    float[] pooled = new float[clips.size()];
    for (int clip = 0; clip < pooled.length; clip++) {
      pooled[clip] = feature.timing().of(values, table.start(clip), table.end(clip), endings[clip]);
    }
    return pooled;
  }

  private static boolean addsUp(Factor factor) {
    return factor.shape() == Shape.PLAIN
        && factor.at() == 0
        && factor.quantity().operands().size() > 1
        && factor.quantity().norm() != Quantity.Norm.LENGTH;
  }

  /** Thousands of groups overlap, and each costs only its members' sums. */
  private float[] sumOfOperands(Quantity group) {
    float[] sums = new float[clips.size()];
    for (Operand operand : group.operands()) {
      float[] own =
          summands.computeIfAbsent(
              group.with(List.of(operand)),
              alone -> pooled(Feature.each(Product.of(Factor.plain(alone)))));
      for (int clip = 0; clip < sums.length; clip++) {
        sums[clip] += own[clip];
      }
    }
    return sums;
  }

  /** Returns a signal's mean over the compared steps. */
  float mean(Signal signal) {
    return means.computeIfAbsent(signal, _ -> meanOf(pooled(Feature.each(signal))));
  }

  private float meanOf(float[] sums) {
    double total = 0;
    for (float sum : sums) {
      total += sum;
    }
    return (float) (total / steps);
  }

  /** Returns the same with the mean step taken off, so that length is left to the constant. */
  float[] centred(Feature feature) {
    float[] pooled = pooled(feature);
    if (feature.timing() == Timing.EACH && !feature.equals(Feature.CONSTANT)) {
      float mean = meanOf(pooled);
      for (int clip = 0; clip < pooled.length; clip++) {
        pooled[clip] -= mean * length(clip);
      }
    }
    return pooled;
  }

  /** Returns a feature's leads, with a variance of about 1. */
  float[] leads(Feature feature) {
    float[] centred = centred(feature);
    return contrasts.leads(centred, scaleFor(2 * variance(centred)));
  }

  private static float scaleFor(double variance) {
    return variance > 1e-36 && variance < 1e36 ? (float) (1 / Math.sqrt(variance)) : 0;
  }

  /** What is no more than the rounding of large values counts as none. */
  static double variance(float[] values) {
    double sum = 0;
    double squares = 0;
    for (float value : values) {
      sum += value;
      squares += (double) value * value;
    }
    double variance = (squares - sum * sum / values.length) / values.length;
    return variance > 1e-11 * squares / values.length ? variance : 0;
  }

  Block block(Term term) {
    return blocks.computeIfAbsent(term, this::newBlock);
  }

  private Block newBlock(Term term) {
    List<float[]> values = term.features().stream().map(this::centred).toList();
    float[] scales = new float[values.size()];
    double variance = 0;
    for (int i = 0; i < scales.length; i++) {
      scales[i] =
          term.form() == Term.Form.DENSE
              ? scaleFor(variance(values(term.features().get(i).signal())))
              : 1;
      // A reward pays every step in full, so what varies where nobody looks may get no huge weight.
      variance +=
          2
              * Math.max(
                  variance(values.get(i)),
                  even == null ? 0 : variance(even.centred(term.features().get(i))))
              * scales[i]
              * scales[i];
    }
    // Until an answer shows an ending, its worth is as open as that of a whole clip.
    float common =
        variance == 0 && term.equals(Term.CONSTANT)
            ? (float) clips.size() / steps
            : scaleFor(variance);
    IntStream.range(0, scales.length).forEach(i -> scales[i] *= common);
    List<float[]> leads =
        IntStream.range(0, scales.length)
            .mapToObj(i -> contrasts.leads(values.get(i), scales[i]))
            .toList();
    return leads.size() <= MOST_DIRECTIONS
        ? new Block(leads, scales, null)
        : Directions.along(leads, scales, Math.min(MOST_DIRECTIONS, count()));
  }

  Design design(List<Term> terms) {
    return new Design(terms.stream().flatMap(term -> block(term).leads.stream()).toList(), count());
  }
}
