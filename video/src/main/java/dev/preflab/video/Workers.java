package dev.preflab.video;

import dev.preflab.core.Progress;
import dev.preflab.core.Threads;
import dev.preflab.python.child.Child;
import dev.preflab.python.child.Message;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import java.util.stream.Gatherers;
import tools.jackson.databind.JsonNode;

/**
 * Python processes that decode video, and may hold an encoder. Each starts when it is first needed.
 * Any thread may call them.
 */
final class Workers implements AutoCloseable {
  /** Each holds PyTorch, so more would cost too much memory. */
  private static final int MOST = 4;

  private static final int TIMEOUT_SECONDS = 3600;

  private final Map<String, Object> opening;
  private final int count = Math.min(MOST, Threads.available());
  private final Semaphore free = new Semaphore(count);
  private final Deque<Child> idle = new ConcurrentLinkedDeque<>();

  Workers(String encoder, String device, int side) {
    opening = Map.of("call", "open", "encoder", encoder, "device", device, "side", side);
  }

  static Workers withoutEncoder() {
    return new Workers("", "", 32);
  }

  /**
   * Starts one, and returns the widths of the parts of a frame's features, of which the small frame
   * is the first.
   */
  int[] open() {
    Child child = start();
    try {
      int[] parts =
          call(child, opening)
              .fields()
              .path("parts")
              .valueStream()
              .mapToInt(JsonNode::asInt)
              .toArray();
      idle.push(child);
      return parts;
    } catch (RuntimeException e) {
      child.close();
      throw e;
    }
  }

  private static Child start() {
    return new Child("video", "nothing");
  }

  Message call(String name, Map<String, ?> arguments) {
    Map<String, Object> request = new HashMap<>(arguments);
    request.put("call", name);
    free.acquireUninterruptibly();
    try {
      Child child = idle.poll();
      while (child == null || !child.isAlive()) {
        int[] _ = open();
        child = idle.poll();
      }
      try {
        return call(child, request);
      } finally {
        idle.push(child);
      }
    } finally {
      free.release();
    }
  }

  private static Message call(Child child, Map<String, ?> request) {
    child.send("video", TIMEOUT_SECONDS, request);
    return child.receive();
  }

  /** Does some jobs on all of them at once, and returns the results in order. */
  <T, R> List<R> map(String stage, List<T> jobs, Function<T, R> work, Progress progress) {
    List<R> results = new ArrayList<>();
    jobs.stream()
        .gather(Gatherers.mapConcurrent(count, work))
        .forEachOrdered(
            result -> {
              results.add(result);
              progress.report(stage, results.size(), jobs.size());
            });
    return results;
  }

  @Override
  public void close() {
    for (Child child = idle.poll(); child != null; child = idle.poll()) {
      child.close();
    }
  }
}
