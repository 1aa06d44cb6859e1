package dev.preflab.python.gym;

import dev.preflab.core.BadInputException;
import dev.preflab.core.Seeds;
import dev.preflab.python.child.Child;
import dev.preflab.python.child.Message;
import dev.preflab.rl.Description;
import dev.preflab.rl.Environment;
import dev.preflab.rl.Spaces;
import dev.preflab.rl.Transition;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Copies of a Gymnasium environment, shared among processes that step at the same time. */
final class GymBatch implements Environment {
  private static final Map<String, String> STEP = Map.of("call", "step");

  private record Share(Child child, int first, int count) {}

  private final Gym gym;
  private final int copies;
  private final String stepping;
  private final List<Share> shares = new ArrayList<>();
  private final Description description;

  GymBatch(Gym gym, int copies, int processes) {
    this.gym = gym;
    this.copies = copies;
    stepping = gym.task() + ": step()";
    description = gym.describe();
    try {
      for (int i = 0; i < processes; i++) {
        int first = i * copies / processes;
        int count = (i + 1) * copies / processes - first;
        shares.add(new Share(gym.start(count, false), first, count));
      }
      shares.forEach(share -> share.child().receive());
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  @Override
  public Spaces spaces() {
    return description.spaces();
  }

  @Override
  public int copies() {
    return copies;
  }

  @Override
  public int timeLimit() {
    return description.timeLimit();
  }

  @Override
  public void reset(Seeds seeds, float[] observations) {
    for (Share share : shares) {
      int[] own =
          IntStream.range(share.first(), share.first() + share.count())
              .map(copy -> gym.seed(seeds, copy))
              .toArray();
      share
          .child()
          .send(gym.task() + ": reset()", gym.timeout(), Map.of("call", "reset", "seeds", own));
    }
    for (Share share : shares) {
      readObservations(share.child().receive(), share, observations);
    }
  }

  @Override
  public void step(float[] actions, Transition outcome) {
    int width = spaces().actions().width();
    for (Share share : shares) {
      share
          .child()
          .send(
              stepping,
              gym.timeout(),
              STEP,
              Arrays.copyOfRange(
                  actions, share.first() * width, (share.first() + share.count()) * width));
    }
    for (Share share : shares) {
      Message reply = share.child().receive();
      readObservations(reply, share, outcome.observations());
      readObservations(reply, share, outcome.finalObservations());
      float[] signals = reply.readAll();
      for (int i = 0; i < share.count(); i++) {
        if (!Float.isFinite(signals[i])) {
          throw notFinite(signals[i], "the reward");
        }
        outcome.rewards()[share.first() + i] = signals[i];
        outcome.terminated()[share.first() + i] = signals[share.count() + i] != 0;
        outcome.truncated()[share.first() + i] = signals[2 * share.count() + i] != 0;
      }
    }
  }

  private void readObservations(Message reply, Share share, float[] target) {
    int size = spaces().observationSize();
    if (spaces().holdsImages()) {
      reply.readBytes(target, share.first() * size, share.count() * size);
      return;
    }
    reply.read(target, share.first() * size, share.count() * size);
    for (int i = share.first() * size; i < (share.first() + share.count()) * size; i++) {
      if (!Float.isFinite(target[i])) {
        throw notFinite(
            target[i], "the observation's " + spaces().observationNames().get(i % size));
      }
    }
  }

  private BadInputException notFinite(float value, String place) {
    return new BadInputException(
        "%s: the simulator gave %s as %s; make it stable, or end its episode before that happens"
            .formatted(gym.task(), value, place));
  }

  @Override
  public void close() {
    shares.forEach(share -> share.child().close());
  }
}
