package dev.preflab.labelling.server;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.BadInputException;
import dev.preflab.core.Names;
import dev.preflab.labelling.desk.Desk;
import dev.preflab.labelling.desk.Pair;
import dev.preflab.labelling.views.ClipView;
import dev.preflab.preferences.clips.Choice;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.LoggedReward;
import dev.preflab.rl.Spaces;
import dev.preflab.storage.Json;
import io.javalin.http.ContentType;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.util.List;
import java.util.Objects;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** The calls that the page and scripts make. */
final class Api {
  private static final int MAX_NAME = 80;

  private record Setup(
      String title,
      String instructions,
      List<String> observations,
      List<String> actions,
      boolean discreteActions) {}

  private record Shown(int id, ClipView first, ClipView second) {}

  private final Desk desk;
  private final PageContent content;

  Api(Desk desk, PageContent content) {
    this.desk = desk;
    this.content = content;
  }

  void setup(Context call) {
    Spaces spaces = LoggedReward.dropFrom(content.spaces());
    reply(
        call,
        new Setup(
            content.title(),
            content.instructions(),
            spaces.observationNames().stream().limit(ClipView.MAX_COLUMNS).toList(),
            spaces.actions().names(),
            spaces.actions() instanceof ActionSpace.Discrete));
  }

  void question(Context call) throws InterruptedException {
    Pair pair = desk.question(rater(call)).orElse(null);
    if (pair == null) {
      call.status(HttpStatus.NO_CONTENT);
    } else {
      reply(
          call,
          new Shown(
              pair.id(), content.views().show(pair.first()), content.views().show(pair.second())));
    }
  }

  void answer(Context call) {
    JsonNode body = body(call);
    String rater = rater(call, body);
    Choice choice =
        Names.find(
            "choice",
            body.path("choice").asString(""),
            List.of(Choice.values()),
            known -> Names.kebab(known.name()));
    desk.answer(id(body), rater, choice);
    reply(call, desk.status(rater));
  }

  void undo(Context call) {
    JsonNode body = body(call);
    String rater = rater(call, body);
    desk.undo(id(body), rater);
    reply(call, desk.status(rater));
  }

  void leave(Context call) {
    desk.leave(rater(call));
    call.status(HttpStatus.NO_CONTENT);
  }

  /** A call with a name also says that this rater is still there; one without only looks. */
  void status(Context call) {
    String rater = rater(call);
    if (!rater.isEmpty()) {
      desk.see(rater);
    }
    reply(call, desk.status(rater));
  }

  void review(Context call) {
    reply(call, content.review().get());
  }

  private static JsonNode body(Context call) {
    try {
      return Json.MAPPER.readTree(call.bodyAsBytes());
    } catch (JacksonException e) {
      throw new BadInputException("the body is not valid JSON: " + e.getOriginalMessage(), e);
    }
  }

  private static int id(JsonNode body) {
    require(body.path("id").isInt(), "the body needs the question's id, a whole number");
    return body.path("id").intValue();
  }

  private static String rater(Context call, JsonNode body) {
    return body.hasNonNull("rater") ? checked(body.path("rater").asString("")) : rater(call);
  }

  private static String rater(Context call) {
    return checked(Objects.requireNonNullElse(call.queryParam("rater"), ""));
  }

  private static String checked(String name) {
    require(
        name.length() <= MAX_NAME && name.chars().noneMatch(Character::isISOControl),
        "a rater's name is one line of at most " + MAX_NAME + " characters");
    return name.strip();
  }

  static void reply(Context call, Object value) {
    call.contentType(ContentType.APPLICATION_JSON).result(Json.MAPPER.writeValueAsBytes(value));
  }
}
