package dev.preflab.labelling.server;

import static dev.preflab.core.BadInputException.require;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.preflab.core.BadInputException;
import dev.preflab.core.Names;
import dev.preflab.core.Sampling;
import dev.preflab.core.Seeds;
import dev.preflab.labelling.desk.Desk;
import dev.preflab.labelling.desk.Seat;
import dev.preflab.labelling.review.LiveView;
import dev.preflab.labelling.review.Review;
import dev.preflab.labelling.views.ClipView;
import dev.preflab.preferences.clips.Choice;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.formula.FormulaReward;
import dev.preflab.preferences.loop.Exchange;
import dev.preflab.preferences.loop.Guidance;
import dev.preflab.preferences.loop.Question;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Episode;
import dev.preflab.rl.LoggedReward;
import dev.preflab.rl.Rows;
import dev.preflab.rl.Spaces;
import dev.preflab.rl.VideoColumns;
import dev.preflab.session.Session;
import dev.preflab.session.source.ClipSource;
import dev.preflab.storage.Json;
import io.javalin.http.ContentType;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** The calls that the page and scripts make. */
final class Api {
  private static final int MAX_NAME = 80;
  private static final int RANGED_CLIPS = 100;

  private record Setup(
      String title,
      String instructions,
      List<String> observations,
      List<String> actions,
      boolean discreteActions,
      Map<String, List<float[]>> ranges,
      String report) {}

  /** A pair has a first and a second clip, and any other question a list of them. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  private record Shown(
      int id,
      String kind,
      @Nullable ClipView first,
      @Nullable ClipView second,
      @Nullable List<ClipView> clips) {}

  /** An answer that stands; {@code doubted} if the audit finds that the others contradict it. */
  private record Past(
      int id, String rater, Map<String, Object> answer, String because, boolean doubted) {}

  private record Live(
      @JsonUnwrapped Review review,
      Guidance guidance,
      @JsonInclude(JsonInclude.Include.NON_NULL) LiveView.@Nullable Training training) {}

  private final Desk desk;
  private final PageContent content;

  Api(Desk desk, PageContent content) {
    this.desk = desk;
    this.content = content;
  }

  void setup(Context call) {
    List<Clip> sample =
        Sampling.atMost(RANGED_CLIPS, desk.session().source().clips(), new Seeds(0).random());
    Spaces spaces = VideoColumns.dropFrom(LoggedReward.dropFrom(content.spaces()));
    reply(
        call,
        new Setup(
            content.title(),
            content.instructions(),
            spaces.observationNames().stream().limit(ClipView.MAX_COLUMNS).toList(),
            spaces.actions().names(),
            spaces.actions() instanceof ActionSpace.Discrete,
            Map.of(
                "observations",
                ranges(sample, VideoColumns::ownOf),
                "actions",
                ranges(sample, Episode::actions)),
            content.report()));
  }

  private static List<float[]> ranges(List<Clip> clips, Function<Episode, Rows> part) {
    List<float[]> rows =
        clips.stream()
            .flatMap(
                clip ->
                    IntStream.of(clip.start(), clip.start() + clip.length() / 2, clip.end() - 1)
                        .mapToObj(part.apply(clip.episode())::row))
            .toList();
    return IntStream.range(0, Math.min(ClipView.MAX_COLUMNS, rows.getFirst().length))
        .mapToObj(column -> rows.stream().mapToDouble(row -> row[column]).summaryStatistics())
        .map(range -> new float[] {(float) range.getMin(), (float) range.getMax()})
        .toList();
  }

  void question(Context call) throws InterruptedException {
    desk.question(seat(call))
        .ifPresentOrElse(
            question -> show(call, question), () -> call.status(HttpStatus.NO_CONTENT));
  }

  /** Shows a question again, whoever answered it. */
  void replay(Context call) {
    show(call, desk.shown(id(body(call))).question());
  }

  /** An old question's pictures may have to be drawn again. */
  private void show(Context call, Question question) {
    question.clips().forEach(content.views()::prepare);
    List<ClipView> clips = question.clips().stream().map(content.views()::show).toList();
    String kind = Names.kebab(question.kind().name());
    reply(
        call,
        question.kind() == Question.Kind.PAIRS
            ? new Shown(question.id(), kind, clips.getFirst(), clips.getLast(), null)
            : new Shown(question.id(), kind, null, null, clips));
  }

  void answer(Context call) {
    write(
        call,
        (body, seat) ->
            desk.answer(id(body), seat, AnswerJson.read(body), body.path("because").asString("")));
  }

  void change(Context call) {
    write(
        call,
        (body, seat) ->
            desk.change(id(body), seat, AnswerJson.read(body), body.path("because").asString("")));
  }

  void undo(Context call) {
    write(call, (body, seat) -> desk.undo(id(body), seat));
  }

  void rename(Context call) {
    write(call, (body, seat) -> desk.rename(seat, checked(body.path("name").asString(""))));
  }

  /** Strikes out a column or lets it in again, or sets or lifts the rule for a term's subject. */
  void guide(Context call) {
    write(
        call,
        (body, _) -> {
          Session session = desk.session();
          require(
              session.model().filter(FormulaReward.class::isInstance).isPresent(),
              "only a formula can be guided");
          String rule = body.path("rule").asString("");
          Guidance.Rule named =
              rule.isEmpty()
                  ? null
                  : Names.find("rule", rule, List.of(Guidance.Rule.values()), Guidance.Rule::name);
          session
              .log()
              .guide(
                  old ->
                      body.has("column")
                          ? old.withColumn(
                              session.column(body.path("column").asString("")),
                              named == Guidance.Rule.STRUCK)
                          : old.withRule(body.path("subject").asString(""), named));
        });
  }

  private void write(Context call, BiConsumer<JsonNode, Seat> change) {
    JsonNode body = body(call);
    Seat seat =
        body.hasNonNull("rater")
            ? new Seat(checked(body.path("rater").asString("")), seat(call).browser())
            : seat(call);
    change.accept(body, seat);
    reply(call, desk.status(seat));
  }

  void leave(Context call) {
    desk.leave(seat(call));
    call.status(HttpStatus.NO_CONTENT);
  }

  /** A call with a name also says that this rater is still there; one without only looks. */
  void status(Context call) {
    Seat seat = seat(call);
    if (!seat.rater().isEmpty()) {
      desk.see(seat);
    }
    reply(call, desk.status(seat));
  }

  /** Lists the answers: those in doubt first, and then the latest. */
  void answers(Context call) {
    Review review = content.review().get();
    ClipSource source = desk.session().source();
    reply(
        call,
        desk.session().log().answered().reversed().stream()
            .map(
                asked -> {
                  Exchange shown = desk.shown(asked.question().id());
                  return new Past(
                      asked.question().id(),
                      asked.rater(),
                      AnswerJson.write(
                          asked.question().kind(),
                          Objects.requireNonNullElse(shown.answer(), Choice.SKIP)),
                      asked.because(),
                      review.doubts(asked, source));
                })
            .sorted(Comparator.comparing(past -> !past.doubted))
            .toList());
  }

  void review(Context call) {
    reply(
        call,
        new Live(
            content.review().get(),
            desk.session().log().guidance(),
            content.training().get().orElse(null)));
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

  private static Seat seat(Context call) {
    return new Seat(
        checked(Objects.requireNonNullElse(call.queryParam("rater"), "")),
        checked(Objects.requireNonNullElse(call.queryParam("browser"), "")));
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
