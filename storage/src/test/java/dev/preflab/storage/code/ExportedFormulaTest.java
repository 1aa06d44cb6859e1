package dev.preflab.storage.code;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.preflab.nn.Activation;
import dev.preflab.nn.ConvolutionWeights;
import dev.preflab.nn.DenseWeights;
import dev.preflab.nn.ImageBranchWeights;
import dev.preflab.nn.NetworkWeights;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.formula.Clause;
import dev.preflab.preferences.formula.Factor;
import dev.preflab.preferences.formula.Feature;
import dev.preflab.preferences.formula.FormulaReward;
import dev.preflab.preferences.formula.FormulaText;
import dev.preflab.preferences.formula.Operand;
import dev.preflab.preferences.formula.Product;
import dev.preflab.preferences.formula.Quantity;
import dev.preflab.preferences.formula.Shape;
import dev.preflab.preferences.formula.Timing;
import dev.preflab.preferences.formula.Unit;
import dev.preflab.preferences.model.InputEncoding;
import dev.preflab.preferences.model.NetworkReward;
import dev.preflab.preferences.model.RewardEvaluator;
import dev.preflab.preferences.model.RewardModel;
import dev.preflab.preferences.model.RewardScale;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Episode;
import dev.preflab.rl.Rows;
import dev.preflab.rl.Spaces;
import dev.preflab.storage.Json;
import dev.preflab.storage.PythonScripts;
import dev.preflab.storage.SavedModel;
import dev.preflab.storage.onnx.RewardOnnx;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random formulas give the same rewards on clips, step by step, in ONNX and as Python. */
class ExportedFormulaTest {
  private static final List<String> NAMES =
      List.of("x", "spéed \"m/s\"\n\\", "${terms}", "action", "e", "time");

  @TempDir Path folder;
  private final RandomGenerator random = new SplittableRandom(1);

  private Spaces spaces(int kind) {
    return Spaces.of(
        NAMES,
        switch (kind % 3) {
          case 0 -> new ActionSpace.None();
          case 1 -> ActionSpace.Discrete.of(3);
          default ->
              new ActionSpace.Continuous(
                  Spaces.numbered("push_", 4),
                  Collections.nCopies(4, -9f),
                  Collections.nCopies(4, 9f));
        });
  }

  private <T> T any(T[] values) {
    return values[random.nextInt(values.length)];
  }

  private Factor factor(int columns, boolean mayChange) {
    int first = random.nextInt(columns);
    boolean plain = random.nextBoolean();
    List<Operand> operands =
        IntStream.range(first, Math.min(columns, first + random.nextInt(1, 7)))
            .mapToObj(
                column ->
                    plain
                        ? Operand.of(column)
                        : new Operand(column, random.nextInt(-1, 1), random.nextFloat(-1, 1)))
            .toList();
    var quantity =
        new Quantity(
            operands,
            any(Quantity.Norm.values()),
            mayChange && random.nextBoolean(),
            random.nextInt(4) == 0 ? 2.7f : 0);
    Shape shape = any(Shape.values());
    return new Factor(
        shape == Shape.FADE ? quantity.with(Quantity.Norm.SQUARES) : quantity,
        shape,
        random.nextFloat(0.2f, 1.5f),
        random.nextBoolean() ? 2 : -1);
  }

  private FormulaReward formula(Spaces spaces, int terms, boolean network, double pessimism) {
    int columns = InputEncoding.raw(spaces).size();
    List<Clause> clauses = new ArrayList<>();
    for (int i = 0; i < terms; i++) {
      boolean change = random.nextInt(4) == 0;
      var product =
          new Product(
              Stream.generate(() -> factor(columns, !change)).limit(random.nextInt(1, 3)).toList(),
              change);
      clauses.add(
          new Clause(
              List.of(new Feature(product, any(Timing.values()))),
              new float[] {random.nextFloat(-2, 2)},
              0,
              1));
    }
    if (network) {
      float[] slopes = {0.5f, 1, 0.3f, 0.7f};
      clauses.add(
          new Clause(
              Stream.of(-1f, 0.5f)
                  .map(
                      at ->
                          Feature.each(
                              new Unit(new int[] {1, 4}, new float[] {at, 0, at, 1}, slopes)))
                  .toList(),
              new float[] {3, -2},
              0,
              1));
      clauses.add(
          new Clause(
              IntStream.range(0, columns)
                  .mapToObj(
                      column ->
                          Feature.each(
                              Product.of(
                                  Factor.plain(
                                      Quantity.of(Quantity.Norm.SUM, Operand.of(column))))))
                  .toList(),
              values(columns),
              0,
              1));
    }
    List<Feature> features =
        Stream.concat(
                Stream.of(Feature.CONSTANT),
                clauses.stream().flatMap(clause -> clause.features().stream()))
            .toList();
    return new FormulaReward(
        spaces,
        clauses,
        -0.3f,
        features,
        new float[][] {values(features.size()), values(features.size()), values(features.size())},
        pessimism);
  }

  private float[] values(int count) {
    float[] values = new float[count];
    IntStream.range(0, count).forEach(i -> values[i] = (float) random.nextGaussian());
    return values;
  }

  private Episode episode(Spaces spaces, int length, Episode.End end) {
    float[] actions = values(length * spaces.actions().width());
    if (spaces.actions() instanceof ActionSpace.Discrete) {
      IntStream.range(0, length).forEach(t -> actions[t] = random.nextInt(3));
    }
    return new Episode(
        Rows.of(spaces.observationSize(), values(length * spaces.observationSize())),
        actions.length == 0 ? Rows.empty(length) : Rows.of(spaces.actions().width(), actions),
        end);
  }

  @Test
  void stepsAreWorthWhatTheirEpisodeIsWhereverClipsCutIt() {
    for (int kind = 0; kind < 60; kind++) {
      FormulaReward formula = formula(spaces(kind), 5, kind % 4 == 0, kind % 5 == 0 ? 0.5 : 0);
      RewardEvaluator evaluator = formula.evaluator();
      Episode episode = episode(formula.spaces(), 9, Episode.End.of(kind % 2 == 0));
      float[] whole = evaluator.rewards(episode);
      assertThat(evaluator.through(evaluator).rewards(episode))
          .containsExactly(whole, within(1e-3f));
      assertThat(evaluator.rewards(List.of(new Clip(episode, 0, 4), new Clip(episode, 4, 5))))
          .containsExactly(whole, within(1e-3f));
    }
  }

  @Test
  void termsOverTimeAddUpToWhatTheirWordsSay() {
    Spaces spaces = Spaces.of(List.of("gap_m"), new ActionSpace.None());
    var episode = new Episode(Rows.of(1, 2, 0.4f, 5, 0.2f, 3), Rows.empty(5), Episode.End.CUT_OFF);
    Quantity gap = Quantity.of(Quantity.Norm.SUM, Operand.of(0));
    Product value = Product.of(Factor.plain(gap));
    Map<String, Double> sums = new HashMap<>();
    for (Feature feature :
        List.of(
            new Feature(Product.of(new Factor(gap, Shape.BELOW, 0.5f)), Timing.HIGHEST),
            new Feature(value, Timing.LOWEST),
            new Feature(value, Timing.END),
            new Feature(value, Timing.TERMINATION),
            new Feature(value, Timing.AVERAGE),
            Feature.each(value.changing(true)))) {
      var formula =
          new FormulaReward(
              spaces,
              List.of(new Clause(List.of(feature), new float[] {-10}, 1, 1)),
              0,
              List.of(feature),
              new float[][] {{-10}},
              0);
      sums.put(
          FormulaText.lines(formula).getFirst().text(),
          Math.round(10 * formula.evaluator().returns(List.of(Clip.whole(episode)))[0]) / 10.0);
    }
    assertThat(sums)
        .isEqualTo(
            Map.of(
                "-10 once, if gap_m ever falls below 0.5",
                -10.0,
                "-10 * gap_m at its lowest",
                -2.0,
                "-10 * gap_m at the end",
                -30.0,
                "-10 * gap_m when the episode terminates",
                0.0,
                "-10 * gap_m on average",
                -21.2,
                "-10 * change(gap_m) at each step",
                -10.0));
  }

  @Test
  void numpyTorchJaxAndOnnxPayWhatJavaDoes() throws Exception {
    for (int kind = 0; kind < 12; kind++) {
      boolean longest = kind < 6;
      export(
          "formula" + kind,
          formula(spaces(kind), longest ? 14 : kind - 6, kind > 8, kind > 9 ? 0.5 : 0));
      if (longest) {
        assertThat(Files.readAllLines(folder.resolve("formula" + kind + ".py")))
            .hasSizeLessThanOrEqualTo(60);
      }
    }
    for (int kind = 0; kind < 3; kind++) {
      InputEncoding inputs =
          InputEncoding.fit(
              spaces(kind), List.of(Clip.whole(episode(spaces(kind), 9, Episode.End.CUT_OFF))));
      export(
          "networks" + kind,
          new NetworkReward(
              inputs,
              Stream.of(Activation.values())
                  .map(
                      activation ->
                          new NetworkWeights(
                              List.of(
                                  DenseWeights.uniform(inputs.size(), 13, activation, random),
                                  DenseWeights.uniform(13, 2, Activation.IDENTITY, random))))
                  .toList(),
              0.7));
    }
    for (List<Integer> shape : List.of(List.of(17, 21, 3), List.of(2, 21, 17))) {
      Spaces spaces = Spaces.ofImages(shape, ActionSpace.Discrete.of(3));
      var convolutions =
          new NetworkWeights(
              List.copyOf(
                  ConvolutionWeights.stack(
                      spaces.image(),
                      List.of(),
                      (in, out) -> DenseWeights.uniform(in, out, Activation.RELU, random))));
      export(
          "pictures" + shape.getFirst(),
          new NetworkReward(
              InputEncoding.raw(spaces),
              List.of(
                  new NetworkWeights(
                      List.of(
                          new ImageBranchWeights(convolutions, 3),
                          DenseWeights.uniform(
                              convolutions.outputs() + 3, 2, Activation.IDENTITY, random)))),
              0));
    }
    PythonScripts.run("exported_rewards.py", folder);
  }

  private void export(String name, RewardModel model) {
    RewardModule.write(model, "usable", "It has\ntwo lines.", folder.resolve(name + ".py"));
    var saved =
        new SavedModel(
            new SavedModel.Provenance("0", name, 0, Map.of()), new RewardScale(0, 1), model);
    saved.save(folder);
    RewardOnnx.write(SavedModel.load(folder), "usable", "", folder.resolve(name + ".onnx"));
    List<Map<String, Object>> episodes = new ArrayList<>();
    for (Episode.End end :
        List.of(Episode.End.TERMINATED, Episode.End.CUT_OFF, Episode.End.CUT_OFF)) {
      Episode episode = episode(model.spaces(), 3 + episodes.size(), end);
      float[] rewards = new float[episode.length()];
      float[] uncertainties = rewards.clone();
      model.evaluator().score(List.of(Clip.whole(episode)), rewards, uncertainties);
      Function<Rows, Object> rows =
          table -> IntStream.range(0, table.count()).mapToObj(table::row).toList();
      episodes.add(
          Map.of(
              "observations",
              rows.apply(episode.observations()),
              "actions",
              rows.apply(episode.actions()),
              "terminated",
              end == Episode.End.TERMINATED,
              "rewards",
              rewards,
              "uncertainties",
              uncertainties));
    }
    Json.MAPPER.writeValue(
        folder.resolve(name + ".episodes"),
        Map.of(
            "shape",
            model.spaces().observationShape(),
            "names",
            model.spaces().observationNames(),
            "episodes",
            episodes));
  }
}
