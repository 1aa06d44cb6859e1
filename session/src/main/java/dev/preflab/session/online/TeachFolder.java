package dev.preflab.session.online;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.session.folder.RunFolder;
import dev.preflab.session.log.LabelStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** What an online run keeps, so that it can go on after a stop. */
public record TeachFolder(RunFolder folder, LabelStore store) {
  private Path file() {
    return folder.path().resolve(RunFolder.CHECKPOINT);
  }

  Optional<Checkpoint> checkpoint() {
    if (Files.exists(file())) {
      return Optional.of(Checkpoint.FORMAT.read(file(), Checkpoint.class));
    }
    require(
        store.isEmpty(),
        file() + " is missing, though the folder has labels; restore it, or choose another --out");
    return Optional.empty();
  }

  void save(Checkpoint state) {
    Checkpoint.FORMAT.write(file(), state, false);
  }
}
