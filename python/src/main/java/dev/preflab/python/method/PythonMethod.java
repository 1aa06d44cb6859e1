package dev.preflab.python.method;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.Seeds;
import dev.preflab.core.Settings;
import dev.preflab.preferences.loop.Proposal;
import dev.preflab.preferences.loop.Recipe;
import dev.preflab.preferences.loop.Situation;
import dev.preflab.preferences.loop.Strategy;
import dev.preflab.preferences.loop.Trainer;
import dev.preflab.preferences.loop.TrainingSet;
import dev.preflab.preferences.methods.Method;
import dev.preflab.preferences.methods.MethodFamily;
import dev.preflab.preferences.methods.Methods;
import dev.preflab.preferences.model.RewardModel;
import dev.preflab.python.child.Interpreter;
import dev.preflab.python.child.Kwargs;
import dev.preflab.python.child.UserCode;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * The methods named {@code py:FILE.py:NAME}. A built-in method sets the pace, and supplies
 * whichever half the class leaves out.
 */
public final class PythonMethod implements MethodFamily {
  public static final String PREFIX = "py:";

  private static final int USUAL_TIMEOUT = 3600;

  /** A suite resolves a method for each of its runs. */
  private static final Map<List<Object>, Outline> OUTLINES = new ConcurrentHashMap<>();

  /**
   * What a class says of itself.
   *
   * @param base the built-in method that it names; may be empty
   * @param neighbours the user's own modules that were loaded with it
   */
  private record Outline(boolean proposes, boolean rewards, String base, List<Path> neighbours) {}

  @Override
  public boolean has(String name) {
    return name.startsWith(PREFIX);
  }

  @Override
  public Method named(String name) {
    return new Method(name, "A method written in Python.", PythonMethod::recipe);
  }

  /** Includes the user's own modules that the method's file imports. */
  @Override
  public List<byte[]> sources(String name) {
    return Stream.of(
            Interpreter.sources().stream(),
            Stream.of(code(name).content()),
            outline(name).neighbours().stream().map(UserCode::read))
        .flatMap(sources -> sources)
        .toList();
  }

  private static UserCode code(String name) {
    return UserCode.parse(PREFIX, name.substring(PREFIX.length()));
  }

  private static Outline outline(String name) {
    UserCode code = code(name);
    return OUTLINES.computeIfAbsent(
        List.of(Interpreter.executable(), code, ByteBuffer.wrap(code.content())),
        _ -> {
          JsonNode reply =
              Host.any()
                  .call(
                      name,
                      USUAL_TIMEOUT,
                      Map.of(
                          "call", "describe", "file", code.file().toString(), "name", code.name()))
                  .fields();
          return new Outline(
              reply.get("proposes").asBoolean(),
              reply.get("rewards").asBoolean(),
              reply.get("base").asString(),
              reply.get("files").valueStream().map(file -> Path.of(file.asString())).toList());
        });
  }

  private static Recipe recipe(String name, Settings settings) {
    JsonNode kwargs =
        Kwargs.parse(
            "py.kwargs",
            settings.get("py.kwargs", "{}", "The class's arguments, as a JSON object."));
    int timeout =
        settings.get(
            "py.timeout", USUAL_TIMEOUT, "Seconds that a call may take before it counts as hung.");
    require(timeout >= 1, "py.timeout must be at least 1");
    var user = new UserClass(name, code(name), kwargs, timeout);
    Outline outline = outline(name);
    Recipe base =
        Methods.named(
                settings.get(
                    "py.base",
                    outline.base().isEmpty() ? Methods.DEFAULT : outline.base(),
                    "The built-in method that sets the pace, and supplies what the class does not."))
            .recipe(settings);
    require(
        !outline.proposes() || base.pacing().randomShare() < 1,
        "%s asks only random pairs, so %s could propose none; set py.base to another method"
            .formatted(base.name(), name));
    return new Recipe(
        name,
        base.pacing(),
        outline.proposes() ? new PythonStrategy(user) : base.strategy(),
        outline.rewards() ? seeds -> new PythonTrainer(user, seeds) : base.trainer());
  }

  /** Asks the object that made the current reward, or else one of its own. */
  private static final class PythonStrategy implements Strategy {
    private final UserClass user;
    private @Nullable Instance own;

    PythonStrategy(UserClass user) {
      this.user = user;
    }

    @Override
    public synchronized List<Proposal> propose(Situation situation) {
      RewardModel model = situation.beliefs().model();
      Instance asked = Instance.behind(model).orElse(own);
      if (asked == null) {
        asked = new Instance(user, model.spaces(), situation.random());
        own = asked;
      }
      return asked.propose(situation);
    }
  }

  private static final class PythonTrainer implements Trainer {
    private final UserClass user;
    private final RandomGenerator random;
    private @Nullable Instance instance;
    private long pairsTrained;

    PythonTrainer(UserClass user, Seeds seeds) {
      this.user = user;
      random = seeds.random();
    }

    @Override
    public RewardModel fit(TrainingSet data) {
      if (instance == null) {
        instance = new Instance(user, data.spaces(), random);
      }
      pairsTrained += data.preferences().size();
      return instance.fit(data, random);
    }

    @Override
    public long pairsTrained() {
      return pairsTrained;
    }
  }
}
