package dev.preflab.storage;

import dev.preflab.preferences.loop.Guidance;
import dev.preflab.rl.ActionScale;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Brings what earlier releases stored up to today's form. */
public final class Upgrades {
  private Upgrades() {}

  /** Up to version 2, every step was a flat vector of amounts, with no origins. */
  public static void describeSources(JsonNode content, int version) {
    for (JsonNode spaces : content.findValues("spaces")) {
      var actions = (ObjectNode) spaces.path("actions");
      ObjectNode source = ((ObjectNode) spaces).putObject("source");
      source.set("observations", spaces.path("observation_names"));
      source.set("actions", actions.has("names") ? actions.get("names") : source.arrayNode());
      source.putObject("origins");
      if (actions.has("low")) {
        var dimensions = actions.putArray("dimensions");
        actions.path("low").forEach(_ -> dimensions.add("AMOUNT"));
      }
    }
  }

  /** Up to version 2, a policy's outputs were its actions. */
  public static void describePolicies(JsonNode content, int version) {
    describeSources(content, version);
    for (String mark : List.of("log_deviation", "adam")) {
      for (JsonNode policy : content.findParents(mark)) {
        ((ObjectNode) policy).set("action_scale", Json.MAPPER.valueToTree(ActionScale.NONE));
      }
    }
  }

  /** Up to version 3, no reward saw video. Up to 2, each was a list of networks. */
  public static void describeModel(ObjectNode content, int version) {
    content.putNull("video");
    if (version == 3) {
      return;
    }
    describeSources(content, version);
    ((ObjectNode) content.path("model")).put("type", "networks");
  }

  /**
   * Up to version 3, all answers were comparisons. Up to 2, a clip had neither the step before it
   * nor its ending.
   */
  public static void describeEvidence(ObjectNode content, int version) {
    content.set("guidance", Json.MAPPER.valueToTree(Guidance.NONE));
    for (JsonNode pair : content.path("answers")) {
      var answer = ((ObjectNode) pair).put("kind", "COMPARISON").put("rater", "");
      answer.putArray("clips").add(answer.remove("first")).add(answer.remove("second"));
      answer.putArray("values").add(answer.remove("target"));
    }
    if (version == 3) {
      return;
    }
    describeSources(content, version);
    for (JsonNode clip : content.path("clips")) {
      ((ObjectNode) clip)
          .put("before", "")
          .put("made_up", "")
          .put("end", clip.at("/place/start").asInt(0) == 0 ? "CUT_OFF" : "GOES_ON");
    }
  }

  /** Version 1 of settings and suites had two keys for when episode ends were hidden. */
  public static void dropHiddenResets(JsonNode content, int version) {
    for (String key :
        List.of("teach.end-penalty", "robust.most-ties", "end-penalty", "most-ties")) {
      content.findParents(key).forEach(parent -> ((ObjectNode) parent).remove(key));
    }
  }
}
