package dev.preflab.experiments.online;

import dev.preflab.preferences.clips.Clip;
import java.util.List;
import java.util.Optional;

/** Where a run keeps what it needs to go on after a stop. */
interface Journal {
  /** Keeps nothing, for the runs of a suite. */
  Journal NONE =
      new Journal() {
        @Override
        public Optional<Checkpoint> last() {
          return Optional.empty();
        }

        @Override
        public void save(Checkpoint checkpoint) {}

        @Override
        public int keep(List<Clip> clips) {
          return 0;
        }

        @Override
        public List<Clip> clips(int batch) {
          return List.of();
        }
      };

  Optional<Checkpoint> last();

  void save(Checkpoint checkpoint);

  /** Stores a batch of clips, and returns its number. */
  int keep(List<Clip> clips);

  List<Clip> clips(int batch);
}
