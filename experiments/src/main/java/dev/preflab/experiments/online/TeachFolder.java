package dev.preflab.experiments.online;

import dev.preflab.storage.Upgrades;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.labelling.store.LabelStore;
import dev.preflab.labelling.store.StoredClip;
import dev.preflab.labelling.store.StoredQuestion;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.storage.StoredFormat;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The checkpoint, clips and labels in a run's folder, which one process at a time may hold. */
final class TeachFolder implements Journal, AutoCloseable {
  static final String CHECKPOINT = "checkpoint.json";

  private static final StoredFormat FORMAT = new StoredFormat("preflab-checkpoint", 3, Upgrades::describePolicies);
  private static final String SIMULATED_RATER = "simulated";

  private final Path path;
  private final Path checkpoint;
  private final int clipLength;
  private final ClipArchive archive;
  private final LabelStore store;

  TeachFolder(Path folder, OnlineSpec spec, ClipOrigins origins) {
    path = folder;
    checkpoint = folder.resolve(CHECKPOINT);
    clipLength = spec.teach().clipLength();
    archive = new ClipArchive(folder, spec.spaces(), origins, spec.asksPeople());
    store = LabelStore.open(folder);
  }

  @Override
  public Optional<Checkpoint> last() {
    if (Files.exists(checkpoint)) {
      return Optional.of(FORMAT.read(checkpoint, Checkpoint.class));
    }
    require(
        store.questions().isEmpty(),
        checkpoint
            + " is missing, though the folder has labels; restore it, or choose another --out");
    return Optional.empty();
  }

  @Override
  public void save(Checkpoint state) {
    FORMAT.write(checkpoint, state, false);
    copyToStore(state.rounds().stream().flatMap(round -> round.questions().stream()).toList());
  }

  /** Adds the simulated answers that the store lacks, so that {@code labels} prints them too. */
  private void copyToStore(List<Checkpoint.Answered> all) {
    if (all.isEmpty()) {
      return;
    }
    Map<String, String> names = new HashMap<>();
    List<StoredQuestion> added = new ArrayList<>();
    for (int id = store.questions().size(); id < all.size(); id++) {
      Checkpoint.Answered done = all.get(id);
      Stream.of(done.first(), done.second())
          .forEach(key -> names.put(key, ClipOrigins.nameIn(key)));
      added.add(
          new StoredQuestion(
              id,
              new StoredClip(done.first(), 0, clipLength),
              new StoredClip(done.second(), 0, clipLength),
              false,
              done.note(),
              null));
    }
    store.add(added, names);
    for (int id = store.answers().size(); id < all.size(); id++) {
      store.answer(id, SIMULATED_RATER, all.get(id).choice());
    }
  }

  @Override
  public int keep(List<Clip> clips) {
    return archive.add(clips);
  }

  @Override
  public List<Clip> clips(int batch) {
    return archive.read(batch);
  }

  Path path() {
    return path;
  }

  int batches() {
    return archive.batches();
  }

  LabelStore store() {
    return store;
  }

  @Override
  public void close() {
    store.close();
  }
}
