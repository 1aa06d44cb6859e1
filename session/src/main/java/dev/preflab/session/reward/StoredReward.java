package dev.preflab.session.reward;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.Progress;
import dev.preflab.preferences.model.RewardModel;
import dev.preflab.session.folder.RunFolder;
import dev.preflab.storage.Evidence;
import dev.preflab.storage.SavedModel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A reward as every command leaves it in a folder, so that the others can open it. */
public record StoredReward(SavedModel saved, Evidence evidence) {
  public static StoredReward load(Path folder) {
    require(Files.isDirectory(folder), folder + ": no such folder");
    return new StoredReward(SavedModel.load(folder), Evidence.load(folder));
  }

  public void save(Path folder) {
    if (saved.model() instanceof RewardModel.External external) {
      external.save(folder);
    } else {
      saved.save(folder);
    }
    evidence.writer().accept(folder);
  }

  /** Takes a folder's reward away, with the report on it, once no answer supports it. */
  public static void remove(Path folder) {
    for (String file :
        List.of(SavedModel.FILE_NAME, Evidence.FILE_NAME, RunFolder.AUDIT, RunFolder.REPORT)) {
      RunFolder.delete(folder.resolve(file));
    }
  }

  public SavedAudit audit() {
    return SavedAudit.begin(evidence, saved.provenance().settings())
        .finish(saved, null, Progress.NONE);
  }
}
