package dev.preflab.tasks.grid;

import static org.assertj.core.api.Assertions.assertThat;

import dev.preflab.core.Names;
import dev.preflab.testing.Shared;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

@Tag("reference")
class MinigridReferenceTest {
  @Test
  void codesAreMinigrids() {
    JsonNode codes = Shared.referenceJson("minigrid/codes.json");
    for (Kind kind : Kind.values()) {
      assertThat(kind.code)
          .isEqualTo(
              codes
                  .get("object")
                  .get(kind == Kind.ABSENT ? "unseen" : Names.kebab(kind.name()))
                  .asInt());
    }
    for (Colour colour : Colour.values()) {
      assertThat(colour.code).isEqualTo(codes.get("color").get(Names.kebab(colour.name())).asInt());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"empty", "lavagap", "fetch", "gotodoor", "doorkey"})
  void movementBlockingAndPickUpMatch(String name) {
    int compared = 0;
    for (JsonNode episode : Shared.referenceJson("minigrid/" + name + ".json").get("episodes")) {
      var room = new Room(episode.get("width").asInt() - 2, things(episode.get("grid")));
      room.x = episode.get("agent_pos").get(0).asInt();
      room.y = episode.get("agent_pos").get(1).asInt();
      room.direction = episode.get("agent_dir").asInt();
      for (JsonNode step : episode.get("steps")) {
        String event = step.get("event").asString();
        // The tasks have no action that opens a door or drops a thing.
        if (event.matches("toggle:(door|box).*|drop:empty\\+carrying")) {
          break;
        }
        int action = step.get("action").asInt();
        room.act(action < 3 ? action : event.startsWith("pickup") ? Room.PICK_UP : 3);
        assertThat(new double[] {room.x, room.y})
            .as(event)
            .containsExactly(Shared.doubles(step.get("agent_pos")));
        assertThat(room.direction).isEqualTo(step.get("agent_dir").asInt());
        JsonNode carrying = step.get("carrying");
        assertThat(
                room.carried == Room.NOTHING
                    ? List.of()
                    : List.of(
                        room.things[room.carried].kind().code,
                        room.things[room.carried].colour().code))
            .isEqualTo(carrying.valueStream().limit(2).map(JsonNode::asInt).toList());
        compared++;
      }
    }
    assertThat(compared).isGreaterThan(100);
  }

  private static List<Thing> things(JsonNode grid) {
    List<Thing> things = new ArrayList<>();
    for (int x = 0; x < grid.size(); x++) {
      for (int y = 0; y < grid.get(x).size(); y++) {
        JsonNode cell = grid.get(x).get(y);
        for (Kind kind : Kind.values()) {
          if (kind.code == cell.get(0).asInt()) {
            things.add(
                new Thing(
                    kind,
                    new Cell(x, y),
                    Stream.of(Colour.values())
                        .filter(colour -> colour.code == cell.get(1).asInt())
                        .findFirst()
                        .orElseThrow()));
          }
        }
      }
    }
    return things;
  }
}
