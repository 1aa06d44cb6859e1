package dev.preflab.bench.wishes;

import dev.preflab.bench.runs.Outcome;
import dev.preflab.bench.runs.RunKind;
import dev.preflab.bench.runs.Trial;
import dev.preflab.bench.store.Key;
import dev.preflab.bench.store.Store;
import dev.preflab.core.Progress;
import dev.preflab.core.Seeds;
import dev.preflab.core.Settings;
import dev.preflab.preferences.loop.Recipe;
import dev.preflab.preferences.model.RewardModel;
import dev.preflab.rl.Dataset;
import dev.preflab.session.catalogue.Catalogue;
import dev.preflab.session.offline.OfflineLearning;
import dev.preflab.session.policy.PolicySpec;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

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
    var seeds = new Seeds(PolicySpec.seed(settings));
double factor = settings.get("wishes.flaw", -1.0, "What the log's own reward multiplies one concern by: -1 for a wrong sign, 0 if it is missing.");
Wish stated = settings.get("repair", false, "Whether to start from the log's own reward.") ? wish.flawed(seeds.random("flaw").nextInt(wish.concerns().size()), factor) : null;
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
            Split.of(wish, stated, logs.computeIfAbsent(wish.log(), log -> log.read(publicData, catalogue, store)),
                seeds);
        RewardModel model =
            OfflineLearning.learn(
                    recipe,
                    split.training(),
                    split.teacher(flipped, seeds.child("teacher")),
                    budget,
                    seeds,
                    Progress.NONE,
                    _ -> {})
                .finalReward()
                .model();
        return Outcome.of(
            List.of(new Outcome.Score("percent_right", 100 * split.accuracy(model), 100.0)),
            Map.of(),
            Map.of());
      }
    };
  }
}
