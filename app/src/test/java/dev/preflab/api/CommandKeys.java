package dev.preflab.api;

import dev.preflab.core.Settings;
import dev.preflab.session.catalogue.Catalogue;
import dev.preflab.session.policy.PolicySpec;
import dev.preflab.storage.datasets.ColumnChoice;
import java.util.LinkedHashMap;
import java.util.Map;

/** The settings of the commands whose keys only the library's own package can resolve. */
public final class CommandKeys {
  private CommandKeys() {}

  public static Map<String, Settings> all() {
    Map<String, Settings> commands = new LinkedHashMap<>();
    Settings policy = Settings.defaults().with("task", "lava");
    PolicySpec.resolve(policy, Catalogue.of(policy)::task);
    PolicyJob.rewardFolder(policy);
    commands.put("policy", policy);
    Settings learn = Settings.defaults().with("data", "episodes.csv").with("teacher", "paper");
    LearnSpec.resolve(learn, Catalogue.of(learn));
    commands.put("learn", learn);
    Settings label = Settings.defaults();
    ColumnChoice.from(label);
    LabelSpec.resolve(label, Catalogue.of(label));
    commands.put("label", label);
    return commands;
  }
}
