package dev.preflab.python.gym;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.python.child.Child;
import dev.preflab.python.child.Message;
import dev.preflab.rl.Camera;
import dev.preflab.rl.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Replays and draws in a Python process of its own. */
final class GymCamera implements Camera {

  /** Steps that are shown in a second, where the environment does not say. */
  private static final double USUAL_STEPS_PER_SECOND = 20;

  private final Gym gym;
  private final Child child;
  private boolean opened;

  GymCamera(Gym gym) {
    this.gym = gym;
    child = gym.start(1, true);
  }

  @Override
  public double stepsPerSecond() {
    double own = gym.describe().stepsPerSecond();
    return own > 0 ? own : USUAL_STEPS_PER_SECOND;
  }

  @Override
  public synchronized List<byte[]> film(Take take, Rows observations, int mostFrames) {
    if (!opened) {
      opened = true;
      child.receive();
    }
    Rows.Floats actions = take.actions();
    int start = actions.count() - observations.count();
    child.send(
        gym.task() + " cannot be drawn",
        gym.timeout(),
        Map.of(
            "call",
            "film",
            "seed",
            gym.seed(take.seeds(), take.copy()),
            "start",
            start,
            "stride",
            Math.ceilDiv(observations.count(), mostFrames)),
        Arrays.copyOfRange(
            actions.values(),
            actions.offset(),
            actions.offset() + actions.count() * actions.width()));
    Message reply = child.receive();
    for (int step = 0; step < observations.count(); step++) {
      require(
          Arrays.equals(reply.read(observations.width()), observations.row(step)),
          gym.task()
              + " cannot be drawn: the same seed and actions gave other observations; draw all its random numbers from self.np_random");
    }
    List<byte[]> frames = new ArrayList<>();
    while (reply.data().hasRemaining()) {
      frames.add(jpeg(reply));
    }
    return frames;
  }

  private static byte[] jpeg(Message reply) {
    return Jpeg.of(
        reply.fields().get("height").asInt(), reply.fields().get("width").asInt(), reply.data());
  }

  @Override
  public void close() {
    child.kill();
  }
}
