package dev.preflab.bench.wishes;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.bench.runs.Outcome;
import dev.preflab.bench.runs.RunKind;
import dev.preflab.bench.runs.Trial;
import dev.preflab.bench.store.Key;
import dev.preflab.bench.store.Store;
import dev.preflab.core.Progress;
import dev.preflab.core.Seeds;
import dev.preflab.core.Settings;
import dev.preflab.preferences.audit.Audit;
import dev.preflab.preferences.loop.Question;
import dev.preflab.preferences.loop.Recipe;
import dev.preflab.rl.Dataset;
import dev.preflab.session.catalogue.Catalogue;
import dev.preflab.session.offline.OfflineLearning;
import dev.preflab.session.policy.PolicySpec;
import dev.preflab.session.reward.LearnedReward;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/**
 * Learns a wish on half of a log's episodes, and scores by the fresh pairs that it orders rightly.
 */
public final class WishesKind implements RunKind {

  private final Map<Log, Dataset> logs = new ConcurrentHashMap<>();

  @Override
  public String name() {
    return "wishes";
  }

  @Override
  public Trial resolve(Settings settings, Catalogue catalogue) {
    Wish wish = Wishes.named(settings.get("task", "", "The wish."));
    Path publicData =
        Path.of(
            settings.get(
                "wishes.data",
                "../shared/data",
                "The folder of the public data that some wishes are about."));
    Recipe recipe = catalogue.recipe(settings);
    int budget = settings.get("budget", 200, "Questions to ask.");
    recipe.checkBudget(budget);
    double flipped =
        settings.get("wishes.flipped", 0.1, "The share of the answers that are flipped.");
    int raters = settings.get("wishes.raters", 1, "Raters who take turns.");
    int careless = settings.get("wishes.careless", 0, "How many of them answer at random.");
    require(raters >= 1, "wishes.raters must be at least 1");
    boolean rivals =
        recipe.kind() == Question.Kind.RATINGS
            && settings.get(
                "wishes.rivals",
                false,
                "Whether to give the ratings to a ridge regression too, and to the method as pairs.");
    var seeds = new Seeds(PolicySpec.seed(settings));
    double factor =
        settings.get(
            "wishes.flaw",
            -1.0,
            "What the log's own reward multiplies one concern by: -1 for a wrong sign, 0 if it is missing.");
    Wish stated =
        settings.get("repair", false, "Whether to start from the log's own reward.")
            ? wish.flawed(seeds.random("flaw").nextInt(wish.concerns().size()), factor)
            : null;
    return new Trial() {
      @Override
      public String code() {
        return catalogue.methodCode(recipe.name());
      }

      @Override
      public Optional<Key> preparation() {
        return wish.log().key();
      }

      @Override
      public void prepare(Store store) {
        Dataset _ = wish.log().read(publicData, catalogue, store);
      }

      @Override
      public Outcome run(Store store) {
        var split =
            Split.of(
                wish,
                stated,
                logs.computeIfAbsent(wish.log(), log -> log.read(publicData, catalogue, store)),
                seeds);
        Split judged = recipe.kind() == Question.Kind.SUCCESS ? split.asGoal() : split;
        LearnedReward learned =
            OfflineLearning.learn(
                    recipe,
                    judged.training(),
                    new Panel(judged, flipped, raters, careless, seeds.child("teacher")),
                    budget,
                    seeds,
                    Progress.NONE,
                    _ -> {})
                .finalReward();
        Map<String, Double> metrics = new LinkedHashMap<>();
        if (rivals) {
          metrics.put(
              "ridge_right",
              100 * judged.accuracy(RatingRivals.ridge(learned.data(), judged.fresh())));
          metrics.put(
              "as_pairs_right",
              100
                  * judged.accuracy(
                      RatingRivals.asPairs(
                          recipe, learned.data(), judged.fresh(), seeds.child("pairs"))));
        }
        if (raters > 1) {
          List<String> named =
              learned.audit(Map.of()).result().carelessRaters().stream()
                  .map(Audit.Careless::rater)
                  .toList();
          metrics.put(
              "named_rightly",
              named.equals(
                      IntStream.rangeClosed(1, careless)
                          .mapToObj(rater -> "rater " + rater)
                          .toList())
                  ? 1.0
                  : 0);
        }
        return Outcome.of(
            List.of(
                new Outcome.Score(
                    "percent_right",
                    100 * judged.accuracy(learned.model().evaluator().returns(judged.fresh())),
                    100.0)),
            metrics,
            Map.of());
      }
    };
  }
}
