package dev.preflab.python.gym;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.Seeds;
import dev.preflab.core.Threads;
import dev.preflab.python.child.Child;
import dev.preflab.python.child.Interpreter;
import dev.preflab.python.child.Kwargs;
import dev.preflab.python.child.UserCode;
import dev.preflab.rl.Camera;
import dev.preflab.rl.Description;
import dev.preflab.rl.Environment;
import dev.preflab.rl.ImageLayout;
import dev.preflab.rl.Spaces;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A Gymnasium environment with its arguments: {@code gym:ID}, {@code gym:FILE.py:NAME} or {@code
 * dmc:DOMAIN-TASK}.
 */
public final class Gym implements Environment.Factory {
  public static final String PREFIX = "gym:";
  static final String CONTROL = "dmc:";

  private static final int USUAL_TIME_LIMIT = 1000;

  /** Importing a simulator may take far longer than its steps. */
  private static final int LEAST_START_SECONDS = 120;

  /** Starting Python takes about a second, and a suite resolves a task for each of its runs. */
  private static final Map<List<Object>, Declaration> DESCRIBED = new ConcurrentHashMap<>();

  private final String task;
  private final GymSettings settings;
  private final Map<String, Object> source;

  /** Checks the name and the arguments, without starting Python. */
  public Gym(String task, GymSettings settings) {
    this.task = task;
    this.settings = settings;
    String id = task.startsWith(PREFIX) ? task.substring(PREFIX.length()) : task;
    require(!id.isBlank(), "name an environment, as in gym:Hopper-v5 or gym:FILE.py:NAME");
    Optional<UserCode> code = userCode(task);
    source =
        Map.of(
            "file",
            code.map(given -> given.file().toString()).orElse(""),
            "name",
            code.map(UserCode::name).orElse(id),
            "kwargs",
            Kwargs.parse("gym.kwargs", settings.kwargs()),
            "timeLimit",
            settings.timeLimit(),
            "usualTimeLimit",
            USUAL_TIME_LIMIT,
            "smallestImage",
            ImageLayout.SMALLEST_IMAGE);
  }

  /** Returns the user's code that a task names, unless it names a registered environment. */
  public static Optional<UserCode> userCode(String task) {
    return Optional.of(task.substring(PREFIX.length()))
        .filter(text -> task.startsWith(PREFIX) && UserCode.isMeant(text))
        .map(text -> UserCode.parse(PREFIX, text));
  }

  public boolean isAtari() {
    return declaration().atari();
  }

  @Override
  public Description describe() {
    Declaration declared = declaration();
    return new Description(declared.spaces(), declared.timeLimit(), declared.stepsPerSecond());
  }

  /** Images show themselves. */
  @Override
  public Optional<Camera> camera() {
    return describe().spaces().holdsImages() ? Optional.empty() : Optional.of(new GymCamera(this));
  }

  private Declaration declaration() {
    Object content =
        userCode(task).map(code -> ByteBuffer.wrap(code.content())).orElse(ByteBuffer.allocate(0));
    return DESCRIBED.computeIfAbsent(
        List.of(Interpreter.executable(), source, content),
        _ -> {
          try (Child child = start(1, false, true, new double[0])) {
            Declaration declared = Declaration.of(child.receive());
            child.send(task + ": step()", timeout(), Map.of("call", "sample"));
            return declared.withOrigins(child.receive().data().asDoubleBuffer());
          }
        });
  }

  @Override
  public Environment open(int copies) {
    // With fewer than two copies each, passing messages costs more than another process gains. A
    // vector spreads its work itself.
    int processes =
        settings.processes() > 0
            ? settings.processes()
            : declaration().vector() ? 1 : Math.min(Threads.available(), copies / 2);
    return new GymBatch(this, copies, Math.clamp(processes, 1, copies));
  }

  /** Starts a process whose first reply describes the environment. */
  Child start(int copies, boolean draws) {
    Spaces spaces = describe().spaces();
    return start(copies, draws, false, spaces.source().originsOf(spaces.observationNames()));
  }

  private Child start(int copies, boolean draws, boolean describes, double[] origins) {
    var child = new Child("environments", "gym.timeout");
    child.send(
        task,
        Math.max(LEAST_START_SECONDS, settings.timeout()),
        Map.of(
            "call",
            "open",
            "source",
            source,
            "count",
            copies,
            "draws",
            draws,
            "describes",
            describes,
            "origins",
            origins));
    return child;
  }

  /**
   * Returns the seed of one copy: below 2³¹, which every generator in Python takes. A vector's
   * copies count on from its first.
   */
  int seed(Seeds seeds, int copy) {
    return declaration().vector()
        ? (int) (seeds.value() >>> 34) + copy
        : (int) (seeds.child(copy).value() >>> 33);
  }

  String task() {
    return task;
  }

  int timeout() {
    return settings.timeout();
  }
}
