package dev.preflab.preferences.methods;

import dev.preflab.core.Names;
import dev.preflab.core.Settings;
import dev.preflab.preferences.loop.Pacing;
import dev.preflab.preferences.loop.Question;
import dev.preflab.preferences.loop.Recipe;
import dev.preflab.preferences.robust.Disagreement;
import dev.preflab.preferences.robust.EitherTrainer;
import dev.preflab.preferences.robust.RobustSettings;
import dev.preflab.preferences.strategies.BestPairs;
import dev.preflab.preferences.strategies.PairScore;
import dev.preflab.preferences.training.EnsembleSettings;
import dev.preflab.preferences.training.EnsembleTrainer;
import java.util.List;

/** The built-in methods. */
public final class Methods {
  public static final String DEFAULT = "robust";

  private static final List<Method> ALL =
      List.of(
          new Method(
              "robust",
              "Weighs rival explanations, and asks where they disagree.",
              Methods::robust),
          new Method(
              "baseline",
              "Random pairs, with the IMPEC paper's 20 epochs.",
              PaperMethods::baseline),
          new Method(
              "baseline-converged",
              "Random pairs, trained until the loss stops falling.",
              PaperMethods::converged),
          new Method(
              "impec",
              "Sorts informative episodes into a chain, and derives preferences.",
              PaperMethods.impec(true, true)),
          new Method(
              "impec-no-active",
              "IMPEC with episodes chosen at random.",
              PaperMethods.impec(false, true)),
          new Method(
              "impec-no-derived",
              "IMPEC without the derived preferences.",
              PaperMethods.impec(true, false)),
          new Method(
              "infogain",
              "Asks the pairs with the highest information gain.",
              PaperMethods.bayesian(_ -> new BestPairs(PairScore::informationGain))),
          new Method(
              "volume-removal",
              "Asks the pairs whose answer is least predictable.",
              PaperMethods.bayesian(_ -> new BestPairs(PairScore::volumeRemoval))),
          new Method(
              "christiano",
              "Asks where three bootstrapped networks disagree.",
              Christiano::recipe));

  /** For data that suits no search. Batch norm and dropout only slow these networks. */
  private static final EnsembleSettings ROBUST_ENSEMBLE =
      new EnsembleSettings(3, 5, true, 0, 1, 4, 0, false, 0);

  private Methods() {}

  private static Recipe robust(String name, Settings settings) {
    RobustSettings robust = settings.section("robust", RobustSettings.STANDARD);
    Question.Kind kind =
        settings.get(
            "ask",
            Question.Kind.PAIRS,
            "What robust asks for: pairs, rankings, ratings or success.");
    return new Recipe(
        name,
        new Pacing(robust.randomShare(), robust.rounds(), 1),
        new Disagreement(),
        seeds ->
            new EitherTrainer(
                robust,
                new EnsembleTrainer(Christiano.NETWORK, ROBUST_ENSEMBLE, null, seeds),
                seeds),
        kind);
  }

  public static List<Method> all() {
    return ALL;
  }

  public static Method named(String name) {
    return Names.find("method", name, all(), Method::name);
  }
}
