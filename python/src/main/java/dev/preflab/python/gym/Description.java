package dev.preflab.python.gym;

import dev.preflab.python.child.Message;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Spaces;
import java.util.List;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/**
 * What an environment says of itself.
 *
 * @param stepsPerSecond of simulated time; 0 if it does not say
 */
public record Description(Spaces spaces, int timeLimit, double stepsPerSecond) {
  static Description of(Message reply) {
    JsonNode fields = reply.fields();
    List<String> names = fields.get("names").valueStream().map(JsonNode::asString).toList();
    int choices = fields.get("choices").asInt();
    List<Integer> imageShape = fields.get("imageShape").valueStream().map(JsonNode::asInt).toList();
    ActionSpace actions = choices > 0 ? ActionSpace.Discrete.of(choices) : box(reply.readAll());
    return new Description(
        imageShape.isEmpty() ? Spaces.of(names, actions) : Spaces.ofImages(imageShape, actions),
        fields.get("timeLimit").asInt(),
        fields.get("stepsPerSecond").asDouble());
  }

  private static ActionSpace box(float[] bounds) {
    int size = bounds.length / 2;
    List<Float> all = IntStream.range(0, bounds.length).mapToObj(i -> bounds[i]).toList();
    return new ActionSpace.Continuous(
        Spaces.numbered("action_", size), all.subList(0, size), all.subList(size, all.size()));
  }
}
