package dev.preflab.python.gym;

import dev.preflab.python.child.Message;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Part;
import dev.preflab.rl.Source;
import dev.preflab.rl.Spaces;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/**
 * What an environment says of itself when it is opened.
 *
 * @param stepsPerSecond of simulated time; 0 if it does not say
 */
public record Declaration(
    Spaces spaces, int timeLimit, double stepsPerSecond, boolean atari, boolean vector) {
  public static Declaration of(Message reply) {
    JsonNode fields = reply.fields();
    DoubleBuffer bounds = reply.data().asDoubleBuffer();
    List<Part> action = parts(fields.get("action"), bounds);
    List<Integer> imageShape = fields.get("imageShape").valueStream().map(JsonNode::asInt).toList();
    return new Declaration(
        imageShape.isEmpty()
            ? named(
                Part.describe(parts(fields.get("observation"), bounds), action),
                fields.get("names"),
                fields.get("actionNames"))
            : Spaces.ofImages(imageShape, Part.actionSpace(action)),
        fields.get("timeLimit").asInt(),
        fields.get("stepsPerSecond").asDouble(),
        fields.get("atari").asBoolean(),
        fields.path("vector").asBoolean(false));
  }

  private static List<Part> parts(JsonNode listed, DoubleBuffer bounds) {
    List<Part> parts = new ArrayList<>();
    for (JsonNode part : listed) {
      int size = part.get("size").asInt();
      parts.add(
          new Part(
              part.get("path").valueStream().map(JsonNode::asString).toList(),
              Part.Kind.valueOf(part.get("kind").asString()),
              DoubleStream.generate(bounds::get).limit(size).boxed().toList(),
              DoubleStream.generate(bounds::get).limit(size).boxed().toList()));
    }
    return parts;
  }

  private static Spaces named(Spaces spaces, JsonNode given, JsonNode motors) {
    List<String> names = given.valueStream().map(JsonNode::asString).toList();
    if (names.isEmpty()) {
      return spaces;
    }
    Source source = spaces.source();
    ActionSpace actions =
        spaces.actions() instanceof ActionSpace.Continuous box && !motors.isEmpty()
            ? new ActionSpace.Continuous(
                motors.valueStream().map(JsonNode::asString).toList(),
                box.low(),
                box.high(),
                box.dimensions())
            : spaces.actions();
    return Spaces.of(names, actions)
        .withSource(
            new Source(
                source.observations().isEmpty() ? List.of() : names,
                source.actions().isEmpty() ? List.of() : actions.names(),
                Map.of()));
  }

  /** Adds the origins that some consecutive observations, as doubles, call for. */
  public Declaration withOrigins(DoubleBuffer sample) {
    List<String> names = spaces.observationNames();
    Map<String, Double> origins = new HashMap<>();
    for (int column = 0; column < names.size() && sample.hasRemaining(); column++) {
      double origin =
          Source.originOf(
              IntStream.iterate(column, at -> at < sample.limit(), at -> at + names.size())
                  .mapToDouble(sample::get)
                  .toArray());
      if (origin != 0) {
        origins.put(names.get(column), origin);
      }
    }
    Source source = new Source(spaces.source().observations(), spaces.source().actions(), origins);
    return new Declaration(spaces.withSource(source), timeLimit, stepsPerSecond, atari, vector);
  }
}
