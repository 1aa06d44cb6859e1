package dev.preflab.api;

import static java.util.Objects.requireNonNull;

import dev.preflab.core.Names;
import dev.preflab.labelling.server.AnswerJson;
import dev.preflab.preferences.clips.Answer;
import dev.preflab.preferences.loop.Question;
import dev.preflab.python.child.Message;
import dev.preflab.python.gym.Declaration;
import dev.preflab.rl.ImageLayout;
import dev.preflab.rl.Rows;
import dev.preflab.session.source.ClipSource;
import dev.preflab.storage.Json;
import dev.preflab.storage.PackedRows;
import dev.preflab.storage.code.WrapperCode;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What the Python package can ask for. A reward is a folder, and a process holds one labelling or
 * teaching at most.
 */
final class PackageCalls {
  private final Observer observer;
  private @Nullable Labelling labelling;
  private @Nullable Teaching teaching;
  private @Nullable Question open;

  /** The reward that was used last, so that calling it in a loop does not load it each time. */
  private Map.@Nullable Entry<Path, Reward> loaded;

  PackageCalls(Observer observer) {
    this.observer = observer;
  }

  @Nullable Object answer(JsonNode call) {
    String name = call.path("call").asString();
    return switch (name) {
      case "smallest-image" -> ImageLayout.SMALLEST_IMAGE;
      case "learn" -> keep(learn(call), call);
      case "load" -> keep(Reward.load(path(call, "folder")), call);
      case "audit" ->
          Map.of(
              "fields",
              reward(call).audit(),
              "text",
              reward(call).audit().toString(),
              "html",
              reward(call).audit().html());
      case "score" ->
          reward(call).ofEpisodes(paths(call), observer).stream()
              .map(steps -> PackedRows.packFloats(Rows.of(1, steps), 0, steps.length))
              .toList();
      case "export" -> reward(call).export(path(call, "file"));
      case "curate" ->
          preflab(call)
              .curate(
                  reward(call),
                  paths(call),
                  path(call, "out"),
                  optional(call, "keep"),
                  call.path("force").asBoolean());
      case "save" -> save(call);
      case "wrap" ->
          wrap(
              call.has("reward") ? reward(call) : requireNonNull(teaching).reward().orElse(null),
              call);
      case "label" -> label(call);
      case "serve" -> requireNonNull(labelling).serve().url();
      case "answered" -> answered();
      case "teach" -> teach(call);
      case "push" -> push(call);
      case "ask" -> ask(call);
      case "latest" ->
          (labelling == null ? requireNonNull(teaching).reward() : labelling.reward())
              .map(reward -> keep(reward, call))
              .orElse(null);
      case "close" -> close();
      default -> throw new IllegalArgumentException(name);
    };
  }

  private Preflab preflab(JsonNode call) {
    Preflab preflab = Preflab.withDefaults().observer(observer);
    for (Map.Entry<String, JsonNode> key : call.path("keys").properties()) {
      preflab = preflab.set(key.getKey(), key.getValue().asString());
    }
    return call.has("port")
        ? preflab.listenOn(call.path("host").asString(), call.path("port").asInt(), List.of())
        : preflab;
  }

  private static Path path(JsonNode call, String field) {
    return Path.of(call.path(field).asString());
  }

  private static @Nullable Path optional(JsonNode call, String field) {
    return call.hasNonNull(field) ? path(call, field) : null;
  }

  private static List<Path> paths(JsonNode call) {
    return call.path("data").valueStream().map(path -> Path.of(path.asString())).toList();
  }

  private Episodes episodes(JsonNode call) {
    return preflab(call).read(paths(call).toArray(Path[]::new));
  }

  private Reward learn(JsonNode call) {
    return preflab(call).learnAndAudit(episodes(call));
  }

  /** Gives Python a copy of its own, which no later answer changes. */
  private static Object keep(Reward reward, JsonNode call) {
    reward.save(path(call, "copy"));
    return Map.of(
        "formula",
        reward.formula(),
        "observation_names",
        reward.spaces().observationNames(),
        "observation_shape",
        reward.spaces().observationShape(),
        "action_names",
        reward.spaces().actions().names());
  }

  private Reward reward(JsonNode call) {
    Path folder = path(call, "reward");
    if (loaded == null || !loaded.getKey().equals(folder)) {
      loaded = Map.entry(folder, Reward.load(folder));
    }
    return loaded.getValue().copiedFrom(optional(call, "home"));
  }

  private boolean save(JsonNode call) {
    Verdict _ = reward(call).verdict();
    Reward copy = Reward.load(path(call, "reward"));
    copy.save(path(call, "folder"));
    copy.writeReport(path(call, "folder"));
    return true;
  }

  private static Declaration environment(JsonNode call) {
    JsonNode fields = call.path("environment");
    return Declaration.of(
        new Message(
            fields,
            ByteBuffer.wrap(fields.path("bounds").binaryValue()).order(ByteOrder.LITTLE_ENDIAN)));
  }

  /** Writes the module that pays a reward, and returns the notes on its columns. */
  private static @Nullable List<String> wrap(@Nullable Reward reward, JsonNode call) {
    return reward == null
        ? null
        : WrapperCode.write(
            reward.saved(), environment(call).spaces(), "the environment", path(call, "file"));
  }

  private Object label(JsonNode call) {
    Path out = optional(call, "out");
    labelling =
        call.path("remember_data").asBoolean()
            ? preflab(call).data(paths(call)).label(out)
            : preflab(call).label(episodes(call), out);
    return Map.of("folder", labelling.folder().toString(), "budget", labelling.budget());
  }

  private long answered() {
    requireNonNull(labelling).check();
    return labelling.exchanges().stream().filter(exchange -> exchange.answer() != null).count();
  }

  private Object teach(JsonNode call) {
    teaching =
        new Teaching(
            preflab(call).setup(),
            environment(call),
            call.path("in_code").asBoolean(),
            optional(call, "out"));
    return Map.of("folder", teaching.folder().toString(), "clip_length", teaching.clipLength());
  }

  private Object push(JsonNode call) {
    requireNonNull(teaching)
        .push(
            List.of(Json.MAPPER.treeToValue(call.path("clips"), Teaching.Pushed[].class)),
            call.path("steps").asLong());
    return Map.of(
        "version", teaching.version(), "url", teaching.url(), "due", teaching.awaitsCode());
  }

  /** Stores the answer to the last question, if there is one, and returns the next one's clips. */
  private @Nullable Object ask(JsonNode call) {
    if (call.has("answer")) {
      Answer answer = AnswerJson.read(call.path("answer"));
      String because = call.path("answer").path("because").asString("");
      if (labelling == null) {
        requireNonNull(teaching).session().answer(requireNonNull(open).id(), "", answer, because);
      } else {
        labelling.answer(requireNonNull(open), answer, because);
      }
    }
    open = (labelling == null ? requireNonNull(teaching).ask() : labelling.ask()).orElse(null);
    if (open == null) {
      return null;
    }
    ClipSource source =
        labelling == null ? requireNonNull(teaching).session().source() : labelling.source();
    return Map.of(
        "kind",
        Names.kebab(open.kind().name()),
        "clips",
        open.clips().stream().map(clip -> ShownClip.of(source, clip)).toList());
  }

  private boolean close() {
    if (labelling == null) {
      requireNonNull(teaching).close();
    } else {
      labelling.close();
    }
    return true;
  }
}
