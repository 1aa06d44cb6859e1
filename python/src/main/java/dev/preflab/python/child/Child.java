package dev.preflab.python.child;

import dev.preflab.core.BadInputException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import tools.jackson.databind.json.JsonMapper;

/** A Python process that answers calls in order. One thread uses it at a time. */
public final class Child implements AutoCloseable {
  /** The most data in one message: 1 GB. */
  public static final int MAX_FLOATS = 1 << 28;

  private static final int LENGTHS_SIZE = 2 * Integer.BYTES;
  private static final int MAX_FIELDS_SIZE = 1 << 26;
  private static final int TICKS_PER_SECOND = 10;

  private final Process process;
  private final Thread relay;
  private final String timeoutKey;
  private volatile String doing = "";
  private volatile long ticksLeft = Long.MAX_VALUE;
  private volatile boolean timedOut;

  /**
   * Starts a process.
   *
   * @param service the module of {@code preflab_child} that answers
   * @param timeoutKey the setting to name when a call takes too long
   */
  public Child(String service, String timeoutKey) {
    this.timeoutKey = timeoutKey;
    process = Interpreter.start(service);
    relay = Thread.ofPlatform().daemon().name("preflab-python-output").start(this::relayOutput);
    Thread.ofPlatform().daemon().name("preflab-python-watch").start(this::watch);
  }

  private void relayOutput() {
    try {
      process.getErrorStream().transferTo(System.err);
    } catch (IOException _) {
      // The process was killed, and has no more to say.
    }
  }

  /**
   * Counts ticks rather than reading the clock, so a suspended machine or job times nothing out.
   */
  private void watch() {
    while (!ended(1000 / TICKS_PER_SECOND)) {
      if (tick()) {
        timedOut = true;
        kill();
      }
    }
  }

  private synchronized boolean tick() {
    ticksLeft = ticksLeft - 1;
    return ticksLeft < 0;
  }

  private synchronized void allow(long ticks) {
    ticksLeft = ticks;
  }

  /**
   * Starts a call, whose reply {@link #receive} awaits.
   *
   * @param subject what messages call it, such as {@code gym:Hopper-v5: step}
   * @param request the arguments, with the name of the Python method under {@code call}
   */
  public void send(String subject, int timeoutSeconds, Map<String, ?> request, float... data) {
    doing = subject;
    allow((long) timeoutSeconds * TICKS_PER_SECOND);
    byte[] text = JsonMapper.shared().writeValueAsBytes(request);
    int size = Math.multiplyExact(Float.BYTES, data.length);
    var message =
        ByteBuffer.allocate(LENGTHS_SIZE + text.length + size).order(ByteOrder.LITTLE_ENDIAN);
    message.putInt(text.length).putInt(size).put(text).asFloatBuffer().put(data);
    try {
      process.getOutputStream().write(message.array());
      process.getOutputStream().flush();
    } catch (IOException e) {
      throw lost(e);
    }
  }

  /** Returns the reply, or throws what went wrong in Python. */
  public Message receive() {
    try {
      ByteBuffer lengths = read(LENGTHS_SIZE);
      int fieldsSize = lengths.getInt();
      if (fieldsSize < 0 || fieldsSize > MAX_FIELDS_SIZE) {
        kill();
        throw new BadInputException(
            Interpreter.executable()
                + " printed something while it started; --python must name Python itself");
      }
      var reply =
          new Message(
              JsonMapper.shared().readTree(read(fieldsSize).array()), read(lengths.getInt()));
      allow(Long.MAX_VALUE);
      if (reply.fields().has("error")) {
        System.err.print(reply.fields().path("traceback").asString(""));
        throw new BadInputException(doing + ": " + reply.fields().get("error").asString());
      }
      return reply;
    } catch (IOException e) {
      throw lost(e);
    }
  }

  private ByteBuffer read(int size) throws IOException {
    byte[] bytes = new byte[size];
    if (process.getInputStream().readNBytes(bytes, 0, size) < size) {
      throw new EOFException();
    }
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  private BadInputException lost(IOException cause) {
    close();
    return new BadInputException(
        timedOut
            ? "%s: no answer in time, so Python was stopped; if it is only slow, raise %s"
                .formatted(doing, timeoutKey)
            : "%s: Python died (%s, exit code %d); run the code in Python alone to see why"
                .formatted(doing, Interpreter.executable(), process.onExit().join().exitValue()),
        cause);
  }

  public boolean isAlive() {
    return process.isAlive();
  }

  private boolean ended(long withinMillis) {
    try {
      return process.waitFor(withinMillis, TimeUnit.MILLISECONDS);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  /** Ends the process at once, with any that it started. Another thread may call this. */
  public void kill() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.toHandle().destroyForcibly();
  }

  /** Lets Python close its environments and finish printing, and kills it if that takes long. */
  @Override
  public void close() {
    List<ProcessHandle> descendants = process.descendants().toList();
    try {
      process.getOutputStream().close();
    } catch (IOException _) {
      // It has ended already.
    }
    if (!ended(2000)) {
      kill();
    }
    descendants.forEach(ProcessHandle::destroyForcibly);
    try {
      relay.join(1000);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }
}
