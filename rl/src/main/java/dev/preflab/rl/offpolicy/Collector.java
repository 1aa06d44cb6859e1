package dev.preflab.rl.offpolicy;

import static java.util.Objects.requireNonNull;

import dev.preflab.core.Seeds;
import dev.preflab.nn.Matrix;
import dev.preflab.rl.Agent;
import dev.preflab.rl.Environment;
import dev.preflab.rl.Episode;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.rl.Rows;
import dev.preflab.rl.Transition;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lets an agent play, and records the episodes, which go on from one call to the next. */
final class Collector {
  /** The episode that one copy is playing. */
  private record Tape(Matrix observations, Matrix actions, Matrix rewards) {}

  private final Environment environment;
  private final Transition outcome;
  private final float[] actions;
  private final List<Tape> tapes;
  private final int size;
  private final int width;
  private long steps;

  Collector(
      Environment environment, Seeds seeds, long stepsSoFar, List<RecordedEpisode> inProgress) {
    this.environment = environment;
    size = environment.spaces().observationSize();
    width = environment.spaces().actions().width();
    outcome = new Transition(environment.copies(), size);
    actions = new float[environment.copies() * width];
    tapes =
        Stream.generate(() -> new Tape(new Matrix(0, size), new Matrix(0, width), new Matrix(0, 1)))
            .limit(environment.copies())
            .toList();
    steps = stepsSoFar;
    environment.reset(seeds, outcome.observations());
    for (RecordedEpisode resumed : inProgress) {
      Tape tape = tapes.get((int) (Long.parseLong(resumed.id()) % tapes.size()));
      for (int t = 0; t < resumed.episode().length(); t++) {
        append(tape.observations(), resumed.episode().observations().row(t), 0);
        append(tape.actions(), resumed.episode().actions().row(t), 0);
        append(tape.rewards(), requireNonNull(resumed.rewards()), t);
      }
    }
  }

  /** Takes one step in each copy, and adds the episodes that end to the list. */
  void step(Agent agent, List<RecordedEpisode> ended) {
    agent.act(outcome.observations(), actions);
    for (int copy = 0; copy < tapes.size(); copy++) {
      append(tapes.get(copy).observations(), outcome.observations(), copy);
      append(tapes.get(copy).actions(), actions, copy);
    }
    environment.step(actions, outcome);
    steps += tapes.size();
    for (int copy = 0; copy < tapes.size(); copy++) {
      Tape tape = tapes.get(copy);
      append(tape.rewards(), outcome.rewards(), copy);
      if (outcome.ended(copy)) {
        ended.add(
            episode(copy, outcome.finalObservations(), Episode.End.of(outcome.terminated()[copy])));
        tape.observations().resize(0);
        tape.actions().resize(0);
        tape.rewards().resize(0);
      }
    }
  }

  private static void append(Matrix rows, float[] ofAllCopies, int copy) {
    rows.resize(rows.rows() + 1).setRow(rows.rows() - 1, ofAllCopies, copy * rows.columns());
  }

  /** Returns the episodes in progress. */
  List<RecordedEpisode> inProgress() {
    return IntStream.range(0, tapes.size())
        .filter(copy -> tapes.get(copy).rewards().rows() > 0)
        .mapToObj(copy -> episode(copy, outcome.observations(), Episode.End.GOES_ON))
        .toList();
  }

  private RecordedEpisode episode(int copy, float[] lastObservations, Episode.End end) {
    Tape tape = tapes.get(copy);
    long firstStep = steps - (long) tape.rewards().rows() * tapes.size() + copy;
    return new RecordedEpisode(
        Long.toString(firstStep),
        new Episode(
            Rows.of(size, tape.observations().toArray()),
            Rows.of(width, tape.actions().toArray()),
            end),
        tape.rewards().toArray(),
        Arrays.copyOfRange(lastObservations, copy * size, (copy + 1) * size));
  }

  long steps() {
    return steps;
  }
}
