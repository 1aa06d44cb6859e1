package dev.preflab.python.method;

import dev.preflab.python.child.Child;
import dev.preflab.python.child.Interpreter;
import dev.preflab.python.child.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A Python process that holds instances of users' classes. Importing PyTorch takes seconds, so one
 * run after another shares a process, which ends with this program.
 */
final class Host {
  private static final List<Host> HOSTS = new ArrayList<>();

  private final String interpreter = Interpreter.executable();
  private final Child child = new Child("methods", "py.timeout");
  private final Queue<Integer> released = new ConcurrentLinkedQueue<>();
  private @Nullable Thread user;

  private Host() {}

  /**
   * Returns the calling thread's process: its last one, one whose thread has ended, or a new one.
   */
  static synchronized Host current() {
    Thread thread = Thread.currentThread();
    Host host =
        usable()
            .filter(known -> thread.equals(known.user))
            .findFirst()
            .or(
                () ->
                    usable()
                        .filter(known -> known.user == null || !known.user.isAlive())
                        .findFirst())
            .orElseGet(Host::start);
    host.user = thread;
    return host;
  }

  /** Returns a process for a call that leaves nothing in it. */
  static synchronized Host any() {
    return usable().findFirst().orElseGet(Host::start);
  }

  private static Stream<Host> usable() {
    HOSTS.removeIf(known -> !known.child.isAlive());
    return HOSTS.stream().filter(known -> known.interpreter.equals(Interpreter.executable()));
  }

  private static Host start() {
    HOSTS.add(new Host());
    return HOSTS.getLast();
  }

  synchronized Message call(
      String subject, int timeoutSeconds, Map<String, ?> request, float... data) {
    child.send(subject, timeoutSeconds, request, data);
    return child.receive();
  }

  /** Notes that nothing uses an instance any more. */
  void release(int number) {
    released.add(number);
  }

  /** Returns the instances that were released since the last call. */
  List<Integer> takeReleased() {
    return Stream.generate(released::poll).takeWhile(Objects::nonNull).toList();
  }
}
