package dev.preflab.rl;

import dev.preflab.core.Seeds;
import dev.preflab.nn.Matrix;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lets an agent play whole episodes, and keeps them. */
public final class EpisodeRecorder {
  /** An episode that never ends is cut off here, so that recording cannot hang. */
  private static final int MAX_LENGTH = 10_000;

  private static final int MAX_COPIES = 20;

  private EpisodeRecorder() {}

  /** Plays this many episodes. Each copy plays a fixed share, so short ones are not favoured. */
  public static Dataset record(
      Environment.Factory factory, Agent agent, int episodes, Seeds seeds) {
    int copies = Math.min(MAX_COPIES, episodes);
    try (Environment environment = factory.open(copies)) {
      Spaces spaces = environment.spaces();
      int longest = Math.max(MAX_LENGTH, environment.timeLimit());
      var outcome = new Transition(copies, spaces.observationSize());
      float[] actions = new float[copies * spaces.actions().width()];
      List<Tape> tapes = Stream.generate(() -> new Tape(spaces)).limit(copies).toList();
      int[] playing = IntStream.range(0, copies).toArray();
      var recorded = new RecordedEpisode[episodes];
      environment.reset(seeds, outcome.observations());
      for (int finished = 0; finished < episodes; ) {
        agent.act(outcome.observations(), actions);
        for (int copy = 0; copy < copies; copy++) {
          if (playing[copy] < episodes) {
            tapes.get(copy).before(outcome.observations(), actions, copy);
          }
        }
        environment.step(actions, outcome);
        for (int copy = 0; copy < copies; copy++) {
          if (playing[copy] < episodes
              && (tapes.get(copy).after(outcome.rewards()[copy]) == longest
                  || outcome.ended(copy))) {
            recorded[playing[copy]] =
                tapes.get(copy).finish(Integer.toString(playing[copy]), outcome, copy);
            playing[copy] += copies;
            finished++;
          }
        }
      }
      return new Dataset(spaces, List.of(recorded));
    }
  }

  /** The episode that one copy is playing. */
  private static final class Tape {
    private final ObservationBuffer observations;
    private final Matrix actions;
    private final Matrix rewards = new Matrix(0, 1);

    Tape(Spaces spaces) {
      observations = ObservationBuffer.of(spaces, 0);
      actions = new Matrix(0, spaces.actions().width());
    }

    void before(float[] seen, float[] taken, int copy) {
      int step = rewards.rows();
      observations.set(step, seen, copy * observations.width());
      actions.resize(step + 1).setRow(step, taken, copy * actions.columns());
    }

    int after(float reward) {
      rewards.resize(actions.rows()).set(actions.rows() - 1, 0, reward);
      return rewards.rows();
    }

    RecordedEpisode finish(String id, Transition outcome, int copy) {
      int size = observations.width();
      float[] last = outcome.ended(copy) ? outcome.finalObservations() : outcome.observations();
      var episode =
          new Episode(
              observations.keepFirst(actions.rows()),
              Rows.of(actions.columns(), actions.toArray()),
              Episode.End.of(outcome.terminated()[copy]));
      var recorded =
          new RecordedEpisode(
              id,
              episode,
              rewards.toArray(),
              Arrays.copyOfRange(last, copy * size, (copy + 1) * size));
      rewards.resize(0);
      return recorded;
    }
  }
}
