package dev.preflab.bench.runs;

import dev.preflab.bench.store.Key;
import dev.preflab.bench.store.Shelf;
import dev.preflab.bench.store.Store;
import dev.preflab.core.Names;
import dev.preflab.core.Progress;
import dev.preflab.core.Settings;
import dev.preflab.rl.Dataset;
import dev.preflab.session.catalogue.Catalogue;
import dev.preflab.session.catalogue.Fingerprint;
import dev.preflab.session.offline.Expert;
import dev.preflab.session.offline.RunSpec;
import dev.preflab.session.offline.SnapshotDataset;
import dev.preflab.session.policy.PolicySpec;
import dev.preflab.storage.StoredFormat;
import dev.preflab.storage.Upgrades;
import dev.preflab.tasks.Tasks;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One dataset for each task and seed, drawn from an expert that is trained once and stored. */
final class SharedDatasets {
  static final Shelf<Expert> EXPERTS =
      new Shelf<>(
          "experts",
          new StoredFormat("preflab-bench-expert", 2, Upgrades::describePolicies),
          Expert.class);

  /** No reward-learning code, so that experts outlive changes to the methods. */
  private static final String EXPERT_CODE =
      Fingerprint.of(Fingerprint.ofAllUsedBy(Expert.class), Fingerprint.ofAllUsedBy(Tasks.class));

  /**
   * A dataset.
   *
   * @param trueRewardReturn what PPO reached on the true reward, at its first attempt
   */
  record Drawn(Dataset dataset, double trueRewardReturn) {}

  private record Slot(Key key, Lazy<Drawn> drawn) {}

  /** Runs that share a dataset start one after another, so the latest is all that is kept. */
  private @Nullable Slot latest;

  /** Returns the key of a run's expert: only the settings that its training reads. */
  static Key expertKey(RunSpec spec, Settings settings, Catalogue catalogue) {
    Settings fresh = settings.with("seed", spec.policy().seed());
    PolicySpec.resolve(fresh, catalogue::task);
    return Key.of(Fingerprint.of(EXPERT_CODE, catalogue.taskCode(spec.policy().task())), fresh)
        .with("dataset.expert", Names.kebab(spec.dataset().expert().name()));
  }

  static Expert expert(RunSpec spec, Key key, Store store) {
    return store.obtain(
        EXPERTS, key, () -> Expert.train(spec.policy(), spec.dataset(), Progress.NONE));
  }

  Drawn dataset(RunSpec spec, Key expertKey, Store store) {
    Key key = expertKey.with("dataset", spec.dataset());
    Slot slot;
    synchronized (this) {
      if (latest == null || !latest.key().equals(key)) {
        latest = new Slot(key, new Lazy<>(() -> draw(spec, expert(spec, expertKey, store))));
      }
      slot = latest;
    }
    return slot.drawn().get();
  }

  private static Drawn draw(RunSpec spec, Expert expert) {
    return new Drawn(
        SnapshotDataset.draw(spec.policy(), spec.dataset(), expert), expert.firstReturn());
  }

  /** Computes on first use; other threads wait for that. */
  private static final class Lazy<T> {
    private final Supplier<T> compute;
    private @Nullable T value;

    Lazy(Supplier<T> compute) {
      this.compute = compute;
    }

    synchronized T get() {
      if (value == null) {
        value = compute.get();
      }
      return value;
    }
  }
}
