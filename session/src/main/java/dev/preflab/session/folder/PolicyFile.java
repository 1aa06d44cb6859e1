package dev.preflab.session.folder;

import dev.preflab.rl.ppo.Policy;
import dev.preflab.storage.StoredFormat;
import dev.preflab.storage.Upgrades;
import java.nio.file.Path;

/** The policy in a run's folder. */
public final class PolicyFile {
  private static final StoredFormat FORMAT =
      new StoredFormat("preflab-policy", 3, Upgrades::describePolicies);

  private PolicyFile() {}

  public static void save(Policy policy, Path folder) {
    FORMAT.write(folder.resolve(RunFolder.POLICY), policy, false);
  }

  public static Policy load(Path folder) {
    return FORMAT.read(folder.resolve(RunFolder.POLICY), Policy.class);
  }
}
