package dev.preflab.labelling.server;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.Names;
import dev.preflab.preferences.clips.Answer;
import dev.preflab.preferences.clips.Choice;
import dev.preflab.preferences.loop.Question;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/**
 * An answer as the page and scripts word it: {@code choice}, {@code ranks}, {@code rating} or
 * {@code success}.
 */
public final class AnswerJson {
  private AnswerJson() {}

  public static Answer read(JsonNode body) {
    if (body.has("ranks")) {
      require(
          body.path("ranks").isArray()
              && body.path("ranks").valueStream().allMatch(JsonNode::isInt),
          "ranks are a list of whole numbers, one for each clip, of which 1 is the best");
      return new Answer.Ranks(body.path("ranks").valueStream().map(JsonNode::intValue).toList());
    }
    if (body.has("rating") || body.has("success")) {
      require(
          body.path("rating").isNumber() || body.path("success").isBoolean(),
          "a rating is a number, and a success true or false");
      return new Answer.Score(
          body.has("rating")
              ? body.path("rating").doubleValue()
              : body.path("success").booleanValue() ? 1 : 0);
    }
    return Names.find(
        "choice",
        body.path("choice").asString(""),
        List.of(Choice.values()),
        known -> Names.kebab(known.name()));
  }

  static Map<String, Object> write(Question.Kind kind, Answer answer) {
    return switch (answer) {
      case Choice choice -> Map.of("choice", Names.kebab(choice.name()));
      case Answer.Ranks(List<Integer> ranks) -> Map.of("ranks", ranks);
      case Answer.Score(double value) ->
          kind == Question.Kind.SUCCESS ? Map.of("success", value == 1) : Map.of("rating", value);
    };
  }
}
