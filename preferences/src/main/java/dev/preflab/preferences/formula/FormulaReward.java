package dev.preflab.preferences.formula;

import dev.preflab.preferences.model.InputEncoding;
import dev.preflab.preferences.model.RewardEvaluator;
import dev.preflab.preferences.model.RewardModel;
import dev.preflab.rl.Spaces;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A reward that is the sum of a few terms, less {@code pessimism} times its uncertainty.
 *
 * @param constant what each step is paid besides, where a step after a termination is paid 0
 * @param features those that the members weigh
 * @param draws each member's weights
 */
public record FormulaReward(
    Spaces spaces,
    List<Clause> clauses,
    float constant,
    List<Feature> features,
    float[][] draws,
    double pessimism)
    implements RewardModel {
  public FormulaReward {
    clauses = List.copyOf(clauses);
    features = List.copyOf(features);
    int size = features.size();
    int columns = InputEncoding.raw(spaces).size();
    if (Stream.of(draws).anyMatch(weights -> weights.length != size)
        || Stream.concat(
                features.stream(), clauses.stream().flatMap(clause -> clause.features().stream()))
            .flatMapToInt(feature -> feature.signal().columns())
            .anyMatch(column -> column < 0 || column >= columns)) {
      throw new IllegalArgumentException("the terms do not fit the inputs");
    }
  }

  @Override
  public int members() {
    return draws.length;
  }

  /** Returns the features of all its clauses. */
  public List<Feature> terms() {
    return clauses.stream().flatMap(clause -> clause.features().stream()).toList();
  }

  /** Returns the features that its steps' rewards depend on: with pessimism, the members' too. */
  public List<Feature> paid() {
    return pessimism > 0 ? Stream.concat(terms().stream(), features.stream()).toList() : terms();
  }

  /** Returns how far each member's weights are from their mean. */
  public float[][] gaps() {
    float[][] gaps = new float[draws.length][features.size()];
    for (int i = 0; i < features.size(); i++) {
      int feature = i;
      double mean =
          Stream.of(draws).mapToDouble(weights -> weights[feature]).average().orElseThrow();
      IntStream.range(0, draws.length)
          .forEach(member -> gaps[member][feature] = (float) (draws[member][feature] - mean));
    }
    return gaps;
  }

  public Memory memory() {
    return Memory.of(terms());
  }

  @Override
  public RewardEvaluator evaluator() {
    return new FormulaEvaluator(this);
  }
}
